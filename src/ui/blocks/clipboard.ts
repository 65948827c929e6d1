import { tableTexts, tableValues } from '../../present/format';
import type { PivotBlock } from '../../present/pivot/block';
import { gridText, pivotGrid, pivotValues } from '../../present/pivot/grid';
import type { TableBlock } from '../../present/presentation';
import { headingRuns, labelRuns, type TextRun } from '../../present/table-style';
import type { TableStyle } from '../../recipe/table-style';
import { guarded } from '../../table/formula-guard';
import { delimited } from '../../table/write/csv';

const RULE = '1px solid #000';

/** The padding and rules of a cell in row `at` of `count`, of which the first `heads` are headings. */
function frameOf(at: number, heads: number, count: number, style?: TableStyle): string {
  if (!style?.apa) return 'padding: 2px 8px; border-bottom: 1px solid #ccc';
  const above = at === 0 || at === heads ? `; border-top: ${RULE}` : '';
  return `padding: 2px 8px; font-weight: normal${above}${at === count - 1 ? `; border-bottom: ${RULE}` : ''}`;
}

/** Only the first run can start a formula. */
const nodesOf = (runs: readonly TextRun[]) =>
  runs.map(({ text, isItalic }, at) => {
    const textContent = at === 0 ? guarded(text) : text;
    return isItalic ? Object.assign(document.createElement('i'), { textContent }) : textContent;
  });

/**
 * A table for a spreadsheet or a document. Its text is never parsed as markup or as a formula. A spreadsheet takes the
 * rounded numbers too, so they keep their digits unless the user has chosen how to round.
 */
export function clipboardTable(block: TableBlock): Record<string, string> {
  const { columns, rows, style } = block;
  const texts = tableTexts(block, style ?? { keepsDigits: true });
  const lines = [
    columns.map((column) => nodesOf(headingRuns(column, style))),
    ...rows.map(({ cells }, row) =>
      cells.map((datum, at) =>
        typeof datum === 'number'
          ? [texts[row][at].replaceAll('−', '-')]
          : nodesOf(labelRuns(texts[row][at], columns[at], style)),
      ),
    ),
  ];
  const table = document.createElement('table');
  table.style.borderCollapse = 'collapse';
  for (const [row, cells] of lines.entries()) {
    const line = table.appendChild(document.createElement('tr'));
    for (const [at, nodes] of cells.entries()) {
      const cell = line.appendChild(document.createElement(row === 0 ? 'th' : 'td'));
      cell.append(...nodes);
      cell.style.cssText = `${frameOf(row, 1, lines.length, style)}; text-align: ${columns[at].format === 'text' ? 'left' : 'right'}`;
    }
  }
  return { 'text/html': table.outerHTML, 'text/plain': delimited(tableValues(block), '\t') };
}

/** The same for a pivot table, whose headings span their columns. */
export function clipboardPivot(block: PivotBlock): Record<string, string> {
  const { head, body, foot } = pivotGrid(block);
  const rows = [...head, ...body, ...foot];
  const table = document.createElement('table');
  table.style.borderCollapse = 'collapse';
  for (const [at, row] of rows.entries()) {
    const line = table.appendChild(document.createElement('tr'));
    for (const each of row) {
      const { role, columnSpan = 1, rowSpan = 1, indent = 0, isTotal } = each;
      const cell = line.appendChild(document.createElement(at < head.length ? 'th' : 'td'));
      const text = gridText(each);
      // Spreadsheets drop a cell's padding, but keep hard spaces.
      cell.textContent =
        role === 'figure' && !each.aside
          ? guarded(text.replaceAll('−', '-'))
          : '\u00a0'.repeat(4 * indent) + guarded(text);
      if (columnSpan > 1) cell.colSpan = columnSpan;
      if (rowSpan > 1) cell.rowSpan = rowSpan;
      cell.style.cssText = `${frameOf(at, head.length, rows.length, block.style)}; text-align: ${role === 'figure' ? 'right' : 'left'}${isTotal ? '; font-weight: bold' : ''}`;
    }
  }
  return { 'text/html': table.outerHTML, 'text/plain': delimited(pivotValues(block), '\t') };
}
