import { counted, whole } from '../../core/words';
import { fractionOf, isUndefined, longestFractions, tableTexts, typicalPads } from '../../present/format';
import { colourOf, LIGHT } from '../../present/palette';
import type { TableBlock, TableRow } from '../../present/presentation';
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

/** In digits, of which a point or a comma is half. */
const lengthOf = (text: string) => (text.length + text.replace(/[.,]/g, '').length) / 2;

/** Paper cannot scroll, so a wide table is cut into runs of columns, each led by the first. */
function runsOf({ columns }: TableBlock, texts: string[][], fractions: string[]): number[][] {
  const widths = columns.slice(0, MOST_COLUMNS).map(({ title, format }, at) => {
    const padding = (text: string) => (fractions[at] ? fractions[at].length - fractionOf(text).length : 0);
    const cells = texts.map((row) => row[at] ?? '').map((text) => lengthOf(text) + padding(text));
    const longest = Math.max(
      format === 'text' ? NARROWEST_TEXT : 0,
      ...cells,
      ...title.split(' ').map(({ length }) => HEAD_LETTER * length),
    );
    return CHARACTER * Math.min(WIDEST_TEXT, longest) + GAP + (format === 'share' ? BAR : 0);
  });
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

/** A table's markup, and what its caption must add: what was cut, and why a value is undefined. */
export function tableMarkup(given: TableBlock) {
  const block = { ...given, rows: given.rows.slice(0, MOST_ROWS) };
  const { title, columns, rows } = block;
  const texts = tableTexts(given).slice(0, MOST_ROWS);
  const fractions = longestFractions(block, texts);
  const pads = typicalPads(block, texts, fractions);

  function head(at: number) {
    const { title: name, format, explain } = columns[at];
    const padding = pads[at] > 0 && markup` style="padding-right: ${String(pads[at])}ch"`;
    return name
      ? markup`<th scope="col" data-format="${format}"${attribute('title', explain)}${padding}>${name}</th>`
      : markup`<td></td>`;
  }
  function cell({ cells, colour, explain, stressed }: TableRow, row: number, at: number) {
    const [datum, text, { format }] = [cells[at], texts[row][at], columns[at]];
    const pad = typeof datum === 'number' && fractions[at].slice(fractionOf(text).length);
    const content = [
      isUndefined(datum) ? markup`<span class="undefined">${text}</span>` : text,
      pad && markup`<span class="pad" data-pad="${pad}"></span>`,
      typeof datum === 'number' &&
        format === 'share' &&
        markup`<span class="share-bar" style="background-size: ${(100 * datum).toFixed(1)}% 100%"></span>`,
    ];
    if (at > 0) return markup`<td data-format="${format}"${at === stressed && markup` data-stressed`}>${content}</td>`;
    const swatch =
      colour !== undefined && markup`<span class="swatch" style="background: ${colourOf(LIGHT, colour)}"></span>`;
    return markup`<th scope="row" data-format="${format}"${attribute('title', explain)}>${swatch}${content}</th>`;
  }
  const lines = (run: number[]) =>
    rows.map(
      (each, row) => markup`<tr${attribute('data-tone', each.tone)}>${run.map((at) => cell(each, row, at))}</tr>`,
    );

  return {
    content: runsOf(block, texts, fractions).map(
      (run) => markup`<div class="table-scroll"><table class="result-table"${attribute('aria-label', title)}>
        <thead><tr>${run.map(head)}</tr></thead>
        <tbody>${lines(run)}</tbody></table></div>`,
    ),
    remarks: [
      given.rows.length > MOST_ROWS &&
        `The first ${whole(MOST_ROWS)} of ${counted(given.rows.length, 'row')} are shown.`,
      columns.length > MOST_COLUMNS &&
        `The first ${whole(MOST_COLUMNS)} of ${counted(columns.length, 'column')} are shown.`,
      ...new Set(rows.flatMap(({ cells }) => cells.filter(isUndefined).map(({ reason }) => `Undefined: ${reason}`))),
    ],
  };
}
