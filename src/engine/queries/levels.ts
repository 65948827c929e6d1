import type { Source } from '../../recipe/recipe';
import { asCategory, commonestCodes, levelCounts, levelOrder, movesNothing, sortLevels } from '../../table/levels';
import { missingCodesIn } from '../../table/missing-codes';
import { columnNamed } from '../../table/table';
import { tableKey } from '../planner';
import type { QueryContext } from './query';

const MOST_LEVELS = 500;

interface Counted {
  levels: readonly string[];
  counts: Int32Array;
}

/** The levels in their order with their counts: all that hold `search`, or the commonest of very many. */
function tally(column: Counted, search = '') {
  const wanted = search.toLowerCase();
  const counts = column.counts.map((count, code) => (column.levels[code].toLowerCase().includes(wanted) ? count : 0));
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
export async function levels({ source, column: name }: OfColumn, { workspace, work }: QueryContext) {
  const column = columnNamed(await workspace.prepare(source, work), name);
  return column.type === 'category'
    ? tally({ levels: column.levels, counts: levelCounts(column) })
    : { total: 0, levels: [] };
}

/** The levels of several columns as one list. It is in the default order unless a column has another. */
function pooled(tallies: readonly ReturnType<typeof tally>[]) {
  const rowsOf = new Map<string, number>();
  for (const { name, rows } of tallies.flatMap((each) => each.levels)) rowsOf.set(name, (rowsOf.get(name) ?? 0) + rows);
  const orders = tallies.map((each) => each.levels.map(({ name }) => name));
  // The fullest list leads, so that a level which the first column lacks keeps its place.
  const met = [...new Set(orders.toSorted((a, b) => b.length - a.length).flat())];
  const names = orders.every((order) => movesNothing(levelOrder(order))) ? sortLevels(met) : met;
  return {
    total: tallies.reduce((most, { total }) => Math.max(most, total), names.length),
    levels: names.map((name) => ({ name, rows: rowsOf.get(name)! })),
  };
}

/** The distinct values of columns of any type, as levels, and those of them that look like codes for no answer. */
export async function distinctValues(
  { source, columns, search }: { source: Source; columns: string[]; search?: string },
  { workspace, work }: QueryContext,
) {
  const tallies = [];
  const codes = new Set<number>();
  for (const name of columns) {
    const key = ['values', tableKey(source), name];
    const found = await workspace.cached(source.data, key, work, async (own) => {
      const column = columnNamed(await workspace.prepare(source, own), name);
      const category = asCategory(column);
      return { levels: category.levels, counts: levelCounts(category), codes: missingCodesIn(column)?.codes ?? [] };
    });
    await work.pause();
    tallies.push(tally(found, search));
    for (const code of found.codes) codes.add(code);
  }
  return { ...pooled(tallies), likelyCodes: [...codes].sort((a, b) => a - b).map(String) };
}
