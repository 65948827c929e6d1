import type { Source } from '../../recipe/recipe';
import type { CategoryColumn } from '../../table/column';
import { asCategory, commonestCodes, levelCounts } from '../../table/levels';
import { columnNamed } from '../../table/table';
import type { Desk } from './query';

const MOST_LEVELS = 500;

/** The levels in their order with their counts: all that hold `search`, or the commonest of very many. */
function tally(column: CategoryColumn, search = '') {
  const wanted = search.toLowerCase();
  const counts = levelCounts(column).map((count, code) =>
    column.levels[code].toLowerCase().includes(wanted) ? count : 0,
  );
  return {
    total: counts.reduce((total, count) => total + Math.sign(count), 0),
    levels: Array.from(commonestCodes(counts, MOST_LEVELS), (code) => ({
      name: column.levels[code],
      rows: counts[code],
    })),
  };
}

interface OfColumn {
  source: Source;
  column: string;
}

/** A category's levels. Other columns have none. */
export async function levels({ source, column: name }: OfColumn, { workspace, work }: Desk) {
  const column = columnNamed(await workspace.prepare(source, work), name);
  return column.type === 'category' ? tally(column) : { total: 0, levels: [] };
}

/** The distinct values of a column of any type, as levels. */
export async function distinctValues(
  { source, column, search }: OfColumn & { search?: string },
  { workspace, work }: Desk,
) {
  const key = ['values', source.steps, source.analyses, column];
  const category = await workspace.cached(source.data, key, work, async (own) =>
    asCategory(columnNamed(await workspace.prepare(source, own), column)),
  );
  return tally(category, search);
}
