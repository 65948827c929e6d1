import { counted, whole } from '../../core/words';
import type { PivotBlock } from '../../present/pivot/block';
import {
  gridText,
  groupRowCount,
  pivotGrid,
  withColumns,
  withFirstRows,
  type GridCell,
} from '../../present/pivot/grid';
import { attribute, markup } from './markup';

const MOST_ROWS = 500;
/** In digits: the sheet, the gap between columns, and the width past which labels wrap. */
const [SHEET, GAP, WIDEST_LABEL] = [96, 2.3, 22];

function runStarts(widths: readonly number[], room: number): number[] {
  const starts: number[] = [];
  let used = Infinity;
  for (const [at, width] of widths.entries()) {
    if (used + width > room) {
      starts.push(at);
      used = 0;
    }
    used += width;
  }
  return starts;
}

/** Paper cannot scroll, so a wide table is cut into runs of columns, each led by the labels. */
function runsOf(block: PivotBlock): PivotBlock[] {
  const { body, foot } = pivotGrid(block);
  const widthAt = (at: number) => Math.max(...[...body, ...foot].map((row) => gridText(row[at]).length));
  const labels = Math.min(
    WIDEST_LABEL,
    Math.max(widthAt(0) + 2 * block.down.length, ...block.down.map(({ length }) => length)),
  );
  const widths = block.columns.map(({ path, measure }, at) => {
    const words = [path.at(-1) ?? '', block.measures.length > 1 ? block.measures[measure].title : '']
      .join(' ')
      .split(' ');
    return GAP + Math.max(widthAt(at + 1), ...words.map(({ length }) => 0.9 * Math.min(WIDEST_LABEL, length)));
  });
  // The runs are as even as their number allows, so that no column is left alone.
  let room = SHEET - labels;
  const count = runStarts(widths, room).length;
  while (count > 1 && room > 1 && runStarts(widths, room - 1).length === count) room--;
  const starts = runStarts(widths, room);
  return starts.map((start, at) => withColumns(block, start, starts[at + 1] ?? Infinity));
}

function cellOf({ text, aside, role, columnSpan = 1, rowSpan = 1, indent, isTotal, shade }: GridCell, scope: string) {
  const style = shade === undefined ? (indent ? `--indent: ${indent}` : undefined) : `--shade: ${shade.toFixed(3)}`;
  const attributes = [
    attribute('data-role', role),
    columnSpan > 1 && attribute('colspan', String(columnSpan)),
    rowSpan > 1 && attribute('rowspan', String(rowSpan)),
    isTotal && markup` data-total`,
    attribute('style', style),
  ];
  return role === 'figure' || !text
    ? markup`<td${attributes}>${text}${aside && markup` <span class="pivot-share">${aside}</span>`}</td>`
    : markup`<th scope="${scope}"${attributes}>${text}</th>`;
}

const rowsOf = (rows: GridCell[][], scope: string) =>
  rows.map((cells) => markup`<tr>${cells.map((cell) => cellOf(cell, scope))}</tr>`);

/** As much of a pivot table as a report shows, and what its caption must add. */
export function pivotOnPaper(block: PivotBlock) {
  const count = groupRowCount(block);
  const cut = count > MOST_ROWS && `The first ${whole(MOST_ROWS)} of ${counted(count, 'row')} are shown.`;
  return { runs: runsOf(withFirstRows(block, MOST_ROWS)), remarks: [cut] };
}

export function pivotOf(block: PivotBlock) {
  const { runs, remarks } = pivotOnPaper(block);
  const attributes = [attribute('aria-label', block.title), block.style?.apa && markup` data-apa`];
  const content = runs.map(pivotGrid).map(
    ({ head, body, foot }) => markup`<div class="table-scroll"><table class="pivot-table"${attributes}>
      <thead>${rowsOf(head, 'col')}</thead><tbody>${rowsOf(body, 'row')}</tbody>
      <tbody class="totals">${rowsOf(foot, 'row')}</tbody></table></div>`,
  );
  return { content, remarks };
}
