import { version } from '../../../package.json';
import { paragraphsOf } from '../../core/words';
import { blocksOf, notesOf } from './blocks';
import type { Outcome, Report } from './gather';
import { markup, type Content } from './markup';
import type { OwnSteps, StepDone } from './steps';

/** What the build makes of `ui/viewer`: the script that draws the pictures, its SHA-256, and the styles. */
export interface Viewer {
  script: string;
  hash: string;
  styles: string;
}

const FEWEST_LISTED = 4;

const remarksOf = (remarks = '') => paragraphsOf(remarks).map((text) => markup`<p class="remarks">${text}</p>`);

function outcomeOf(outcome: Outcome): Content {
  if ('error' in outcome) return markup`<p class="fault"><strong>This could not run.</strong> ${outcome.error}</p>`;
  const { summary, notes, blocks } = outcome;
  return [summary.length > 0 && markup`<p class="lede">${summary.join(' ')}</p>`, notesOf(notes), blocksOf(blocks, 3)];
}

function stepList(steps: readonly StepDone[]): Content {
  const items = steps.map(
    ({ title, status, text }) => markup`<li data-status="${status}"><span>${title}</span> <span>${text}</span></li>`,
  );
  return markup`<ol class="steps">${items}</ol>`;
}

const stepsOf = ({ steps, prepared }: Report): Content => [
  prepared && markup`<p class="lede">The steps leave ${prepared}.</p>`,
  stepList(steps),
];

const ownStepsOf = ({ title, steps, prepared }: OwnSteps) =>
  markup`<div class="own-steps"><h3>${title}</h3>
    ${stepList(steps)}${prepared && markup`<p class="soft">That leaves ${prepared}.</p>`}</div>`;

/** The report as one HTML file, which may run its own script and fetch nothing. */
export function documentOf(report: Report, { script, hash, styles }: Viewer): string {
  const sections = [
    { title: 'The data', content: outcomeOf(report.data) },
    ...(report.steps.length ? [{ title: 'Preparation', content: stepsOf(report) }] : []),
    ...report.results.map(({ title, remarks, ownSteps, outcome }) => ({
      title,
      content: [remarksOf(remarks), ownSteps.map(ownStepsOf), outcomeOf(outcome)],
    })),
  ];
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'`;
  const links = sections.map(({ title }, at) => markup`<li><a href="#part-${at + 1}">${title}</a></li>`);
  const parts = sections.map(
    ({ title, content }, at) => markup`<section class="part" id="part-${at + 1}">
      <h2><span>${at + 1}</span> ${title}</h2>
      ${content}</section>`,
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
    <p class="soft">Made with Assay ${version} from ${report.fileName}</p>
    ${remarksOf(report.remarks)}
    </header>
    ${sections.length >= FEWEST_LISTED && markup`<nav aria-label="Contents"><ol>${links}</ol></nav>`}
    <main>${parts}</main>
    <script>${{ html: script }}</script>
    </body>
    </html>\n`.html;
}
