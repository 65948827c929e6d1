import { version } from '../../../package.json';
import { listed, paragraphsOf, quoted } from '../../core/words';
import { blocksMarkup, notesOf } from './blocks';
import type { ReportedOutcome, Report, TableDone } from './gather';
import { markup, type MarkupContent } from './markup';
import type { OwnSteps, Preparation, StepDone } from './steps';

/** What the build makes of `ui/viewer`: the script that draws the pictures, its SHA-256, and the styles. */
export interface Viewer {
  script: string;
  hash: string;
  styles: string;
}

const FEWEST_LISTED = 4;

const remarksOf = (remarks = '') => paragraphsOf(remarks).map((text) => markup`<p class="remarks">${text}</p>`);

function outcomeOf(outcome: ReportedOutcome): MarkupContent {
  if ('error' in outcome) return markup`<p class="fault"><strong>This could not run.</strong> ${outcome.error}</p>`;
  const { summary, notes, blocks } = outcome;
  return [
    summary.length > 0 && markup`<p class="lede">${summary.join(' ')}</p>`,
    notesOf(notes),
    blocksMarkup(blocks, 3),
  ];
}

function stepList(steps: readonly StepDone[]): MarkupContent {
  const items = steps.map(
    ({ title, status, text }) => markup`<li data-status="${status}"><span>${title}</span> <span>${text}</span></li>`,
  );
  return markup`<ol class="steps">${items}</ol>`;
}

const stepsOf = ({ steps, prepared }: Preparation): MarkupContent => [
  prepared && markup`<p class="lede">The steps leave ${prepared}.</p>`,
  stepList(steps),
];

const ownStepsOf = ({ title, steps, prepared }: OwnSteps) =>
  markup`<div class="own-steps"><h3>${title}</h3>
    ${stepList(steps)}${prepared && markup`<p class="soft">That leaves ${prepared}.</p>`}</div>`;

function startOf({ start }: TableDone): MarkupContent {
  if ('from' in start)
    return markup`<p class="soft">From the table ${quoted(start.from)}${start.size && `, which has ${start.size}`}</p>`;
  const sheet = start.sheet && `${quoted(start.sheet)} in `;
  return [markup`<p class="soft">From ${sheet}${start.fileName}</p>`, outcomeOf(start.profile)];
}

/** An only table has no need of a name, and its data and its steps are a section each. */
function sectionsOfTables(tables: readonly TableDone[]): { title: string; content: MarkupContent }[] {
  const [first] = tables;
  if (tables.length === 1 && 'profile' in first.start)
    return [
      { title: 'The data', content: outcomeOf(first.start.profile) },
      ...(first.steps.length ? [{ title: 'Preparation', content: stepsOf(first) }] : []),
    ];
  return tables.map((table) => ({
    title: `The table ${quoted(table.title)}`,
    content: [
      startOf(table),
      table.steps.length > 0 && markup`<div class="table-steps"><h3>Preparation</h3>${stepsOf(table)}</div>`,
    ],
  }));
}

/** The report as one HTML file, which may run its own script and fetch nothing. */
export function documentOf(report: Report, { script, hash, styles }: Viewer): string {
  const { tables, results } = report;
  const fileNames = new Set(tables.flatMap(({ start }) => ('fileName' in start ? start.fileName : [])));
  const sections = [
    ...sectionsOfTables(tables),
    ...results.map(({ title, table, remarks, ownSteps, outcome }) => ({
      title,
      content: [
        tables.length > 1 && markup`<p class="soft">Of the table ${quoted(table)}</p>`,
        remarksOf(remarks),
        ownSteps.map(ownStepsOf),
        outcomeOf(outcome),
      ],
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
    <p class="soft">Made with Assay ${version} from ${listed([...fileNames])}</p>
    ${remarksOf(report.remarks)}
    </header>
    ${sections.length >= FEWEST_LISTED && markup`<nav aria-label="Contents"><ol>${links}</ol></nav>`}
    <main>${parts}</main>
    <script>${{ html: script }}</script>
    </body>
    </html>\n`.html;
}
