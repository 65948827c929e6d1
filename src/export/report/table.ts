import { counted, whole } from '../../core/words';
import { paddingOf, padText, widthInDigits, type Padding } from '../../present/alignment';
import { dashNote, isUndefined, tableTexts } from '../../present/format';
import { colourOf, lightWith } from '../../present/palette';
import type { Customisable, TableBlock, TableRow } from '../../present/presentation';
import { headingRuns, labelRuns, type TextRun } from '../../present/table-style';
import { attribute, markup } from './markup';

const MOST_ROWS = 100;
const MOST_COLUMNS = 40;
/** In CSS pixels: the sheet, a digit, the gap between columns and a share's bar. */
const [SHEET, CHARACTER, GAP, BAR] = [800, 8.1, 12, 42];
/** Longer text wraps. */
const WIDEST_TEXT = 24;
const NARROWEST_TEXT = 9;
/** A heading’s average letter, in digits. */
const HEAD_LETTER = 0.9;

/** The least that each column needs, in digits. */
function digitsOf({ columns }: TableBlock, texts: string[][], padding: Padding): number[] {
  return columns.slice(0, MOST_COLUMNS).map(({ title, format }, at) => {
    const longest = Math.max(
      format === 'text' ? NARROWEST_TEXT : 0,
      ...texts.map((row, r) => widthInDigits(row[at] ?? '') + padding.cells[r][at]),
      ...title.split(' ').map(({ length }) => Math.min(WIDEST_TEXT, HEAD_LETTER * length) + padding.head[at]),
    );
    return format === 'text' ? Math.min(WIDEST_TEXT, longest) : longest;
  });
}

/** Paper cannot scroll, so a wide table is cut into runs of columns, each led by the first. */
function runsOf(widths: readonly number[]): number[][] {
  const runs = [[0]];
  for (let at = 1, used = widths[0]; at < widths.length; used += widths[at++]) {
    if (used + widths[at] > SHEET + GAP) {
      runs.push([0]);
      used = widths[0];
    }
    runs.at(-1)!.push(at);
  }
  return runs;
}

/** As much of a table as a report shows, and what its caption must add: what was cut, and why a value is undefined. */
export function onPaper(given: TableBlock) {
  const { columns } = given;
  const rows = given.rows.slice(0, MOST_ROWS);
  const texts = tableTexts(given).slice(0, MOST_ROWS);
  const padding = paddingOf(given, texts);
  const digits = digitsOf(given, texts, padding);
  const widths = digits.map((count, at) => CHARACTER * count + GAP + (columns[at].format === 'share' ? BAR : 0));
  const remarks = [
    given.rows.length > MOST_ROWS && `The first ${whole(MOST_ROWS)} of ${counted(given.rows.length, 'row')} are shown.`,
    columns.length > MOST_COLUMNS &&
      `The first ${whole(MOST_COLUMNS)} of ${counted(columns.length, 'column')} are shown.`,
    dashNote(rows.flatMap(({ cells }) => cells)),
  ];
  return { rows, texts, padding, digits, runs: runsOf(widths), remarks };
}

export const runsMarkup = (runs: readonly TextRun[]) =>
  runs.map(({ text, isItalic }) => (isItalic ? markup`<i>${text}</i>` : text));

export function tableMarkup(given: TableBlock & Customisable) {
  const { title, columns, style } = given;
  const { rows, texts, padding, runs, remarks } = onPaper(given);

  function head(at: number) {
    const { title: name, format, explain } = columns[at];
    const room = padding.head[at] > 0 && markup` style="padding-right: ${padding.head[at]}ch"`;
    return name
      ? markup`<th scope="col" data-format="${format}"${attribute('title', explain)}${room}>${runsMarkup(headingRuns(columns[at], style))}</th>`
      : markup`<td></td>`;
  }
  function cell({ cells, colour, explain, stressed }: TableRow, row: number, at: number) {
    const [datum, text, { format }] = [cells[at], texts[row][at], columns[at]];
    const pad = padText(padding.cells[row][at]);
    const content = [
      isUndefined(datum)
        ? markup`<span class="undefined">${text}</span>`
        : runsMarkup(labelRuns(text, columns[at], style)),
      pad && markup`<span class="pad" data-pad="${pad}"></span>`,
      typeof datum === 'number' &&
        format === 'share' &&
        markup`<span class="share-bar" style="background-size: ${(100 * datum).toFixed(1)}% 100%"></span>`,
    ];
    if (at > 0) return markup`<td data-format="${format}"${at === stressed && markup` data-stressed`}>${content}</td>`;
    const swatch =
      colour !== undefined &&
      markup`<span class="swatch" style="background: ${colourOf(lightWith(given.ownColours), colour)}"></span>`;
    return markup`<th scope="row" data-format="${format}"${attribute('title', explain)}>${swatch}${content}</th>`;
  }
  const lines = (run: number[]) =>
    rows.map(
      (each, row) => markup`<tr${attribute('data-tone', each.tone)}>${run.map((at) => cell(each, row, at))}</tr>`,
    );

  return {
    content: runs.map(
      (
        run,
      ) => markup`<div class="table-scroll"><table class="result-table"${attribute('aria-label', title)}${style?.apa && markup` data-apa`}>
        <thead><tr>${run.map(head)}</tr></thead>
        <tbody>${lines(run)}</tbody></table></div>`,
    ),
    remarks,
  };
}
