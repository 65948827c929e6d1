import { tableTexts, tableValues } from '../../present/format';
import type { PivotBlock } from '../../present/pivot/block';
import { gridText, pivotGrid, pivotValues } from '../../present/pivot/grid';
import type { TableBlock } from '../../present/presentation';
import { guarded } from '../../table/formula-guard';
import { delimited } from '../../table/write/csv';

/** A table as it is shown, for a spreadsheet or a document. Its text is never parsed as markup or as a formula. */
export function clipboardTable(block: TableBlock): Record<string, string> {
  const texts = tableTexts(block);
  const cells = [
    block.columns.map(({ title }) => ({ text: guarded(title), isNumber: false })),
    ...block.rows.map((row, at) =>
      row.cells.map((datum, column) => {
        const isNumber = typeof datum === 'number';
        return { text: isNumber ? texts[at][column].replaceAll('−', '-') : guarded(texts[at][column]), isNumber };
      }),
    ),
  ];
  const table = document.createElement('table');
  table.style.borderCollapse = 'collapse';
  for (const [at, row] of cells.entries()) {
    const line = table.appendChild(document.createElement('tr'));
    for (const { text, isNumber } of row) {
      const cell = line.appendChild(document.createElement(at === 0 ? 'th' : 'td'));
      cell.textContent = text;
      cell.style.cssText = `padding: 2px 8px; border-bottom: 1px solid #ccc; text-align: ${isNumber ? 'right' : 'left'}`;
    }
  }
  return { 'text/html': table.outerHTML, 'text/plain': delimited(tableValues(block), '\t') };
}

/** The same for a pivot table, whose headings span their columns. */
export function clipboardPivot(block: PivotBlock): Record<string, string> {
  const { head, body, foot } = pivotGrid(block);
  const table = document.createElement('table');
  table.style.borderCollapse = 'collapse';
  for (const [at, row] of [...head, ...body, ...foot].entries()) {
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
      cell.style.cssText = `padding: 2px 8px; border-bottom: 1px solid #ccc; text-align: ${role === 'figure' ? 'right' : 'left'}${isTotal ? '; font-weight: bold' : ''}`;
    }
  }
  return { 'text/html': table.outerHTML, 'text/plain': delimited(pivotValues(block), '\t') };
}
