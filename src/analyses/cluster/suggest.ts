import { Problem } from '../../core/problem';
import type { Table } from '../../table/table';
import { candidates, nothingSuitable, suggestColumns } from '../choose';
import { recogniseMatrix } from '../matrix';

/** Where no number varies, the other columns that do, in the table's order. */
function inPlaceOfNumbers(table: Table, focus?: string): string[] | undefined {
  const { numbers, categories, dates } = candidates(table, focus);
  if (numbers.length) return undefined;
  const others = new Set([...categories, ...dates]);
  return table.columns.map(({ name }) => name).filter((name) => others.has(name));
}

/** For a method that takes any distance: the table's sensible numbers, or without any, its other columns by Gower's. */
export function suggestMeasure(table: Table, what: string, focus?: string): { columns: string[]; distance?: 'gower' } {
  const columns = inPlaceOfNumbers(table, focus);
  if (!columns) return { columns: suggestColumns(table, what, focus) };
  if (columns.length === 0) throw nothingSuitable(what, 'a column that varies');
  return { columns, distance: 'gower' };
}

/** For a method that takes a ready-made matrix too: the matrix, if the table is one. */
export function suggestItems(table: Table, what: string, focus?: string) {
  const input = recogniseMatrix(table);
  return input ? { input } : suggestMeasure(table, what, focus);
}

/** Whether the suggested distances are straight lines, which means and Ward's linkage take for granted. */
export const suggestsEuclidean = (items: ReturnType<typeof suggestItems>) => 'columns' in items && !items.distance;

/** For a method that needs coordinates. `instead` names those that do its job by Gower's distance. */
export function suggestCoordinates(table: Table, what: string, instead: string, focus?: string): string[] {
  if (inPlaceOfNumbers(table, focus)?.length)
    throw new Problem(
      `${what} works on numbers alone, and the columns that describe these rows hold none. Add ${instead}, which can compare categories and dates by Gower’s distance.`,
    );
  return suggestColumns(table, what, focus);
}

export const CLUSTERINGS_BY_GOWER = 'k-medoids or hierarchical clustering';
