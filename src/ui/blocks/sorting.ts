import type { Datum, TableBlock } from '../../present/presentation';

export interface Sorting {
  column: number;
  order: 'ascending' | 'descending';
}

const collator = new Intl.Collator('en', { numeric: true });
const isBlank = (datum: Datum) => typeof datum === 'object';

/** A first click puts text in order and the greatest numbers first. A second turns that round. */
export function sortingAfterClick({ columns }: TableBlock, column: number, old?: Sorting): Sorting {
  const ascends = old?.column === column ? old.order === 'descending' : columns[column].format === 'text';
  return { column, order: ascends ? 'ascending' : 'descending' };
}

/** Rows without a value come last either way. */
export function sortedTable(block: TableBlock, sorting?: Sorting): TableBlock {
  if (!sorting) return block;
  const sign = sorting.order === 'ascending' ? 1 : -1;
  const rows = block.rows.toSorted(({ cells: { [sorting.column]: a } }, { cells: { [sorting.column]: b } }) => {
    if (isBlank(a) || isBlank(b)) return Number(isBlank(a)) - Number(isBlank(b));
    return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b)));
  });
  return { ...block, rows };
}
