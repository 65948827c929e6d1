import { blocksMarkup, notesOf } from './blocks';
import type { Report } from './gather';
import { markup, type MarkupContent } from './markup';
import { FAULT, openingOf, sectionsOf, type Passage } from './sections';

/** What the build makes of `ui/viewer`: the script that draws the pictures, its SHA-256, and the styles. */
export interface Viewer {
  script: string;
  hash: string;
  styles: string;
}

const FEWEST_LISTED = 4;

function passageOf(passage: Passage): MarkupContent {
  switch (passage.type) {
    case 'soft':
    case 'lede':
    case 'remarks':
      return markup`<p class="${passage.type}">${passage.text}</p>`;
    case 'fault':
      return markup`<p class="fault"><strong>${FAULT}</strong> ${passage.text}</p>`;
    case 'notes':
      return notesOf(passage.notes);
    case 'steps': {
      const items = passage.steps.map(
        ({ title, status, text }) =>
          markup`<li data-status="${status}"><span>${title}</span> <span>${text}</span></li>`,
      );
      return markup`<ol class="steps">${items}</ol>`;
    }
    case 'own-steps':
    case 'table-steps':
      return markup`<div class="${passage.type}"><h3>${passage.title}</h3>${passage.passages.map(passageOf)}</div>`;
    case 'blocks':
      return blocksMarkup(passage.blocks, 3);
  }
}

/** The report as one HTML file, which may run its own script and fetch nothing. */
export function documentOf(report: Report, { script, hash, styles }: Viewer): string {
  const sections = sectionsOf(report);
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'`;
  const links = sections.map(({ title }, at) => markup`<li><a href="#part-${at + 1}">${title}</a></li>`);
  const parts = sections.map(
    ({ title, passages }, at) => markup`<section class="part" id="part-${at + 1}">
      <h2><span>${at + 1}</span> ${title}</h2>
      ${passages.map(passageOf)}</section>`,
  );
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${report.title}</title>
    <link rel="icon" href="data:,">
    <style>${{ html: styles }}</style>
    </head>
    <body>
    <header>
    <h1>${report.title}</h1>
    ${openingOf(report).map(passageOf)}
    </header>
    ${sections.length >= FEWEST_LISTED && markup`<nav aria-label="Contents"><ol>${links}</ol></nav>`}
    <main>${parts}</main>
    <script>${{ html: script }}</script>
    </body>
    </html>\n`.html;
}
