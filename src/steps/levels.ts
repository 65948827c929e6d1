import { counted, whole } from '../core/words';
import { countGaps, GAP, type CategoryColumn } from '../table/column';
import { asCategory } from '../table/levels';
import { columnNamed, columnsNamed, type Table } from '../table/table';

/** How many more gaps these columns have after a step. */
export const gapsMade = (before: Table, after: Table, names: readonly string[]) =>
  names.reduce((sum, name) => sum + countGaps(columnNamed(after, name)) - countGaps(columnNamed(before, name)), 0);

/** A level that several of the columns have counts once. */
export const countLevels = (columns: readonly CategoryColumn[]) =>
  columns.length === 1 ? columns[0].levels.length : new Set(columns.flatMap(({ levels }) => levels)).size;

function countChanged(old: CategoryColumn, now: CategoryColumn): number {
  let changed = 0;
  for (let row = 0; row < now.codes.length; row++) {
    if (old.codes[row] !== GAP && old.levels[old.codes[row]] !== now.levels[now.codes[row]]) changed++;
  }
  return changed;
}

/** The effect of a step that renames or merges levels: "545 cells changed, 5 levels to 2". */
export function levelsChanged(before: Table, after: Table, names: readonly string[]): string {
  const columns = columnsNamed(after, names);
  const numbers = columns.filter(({ type }) => type !== 'category').map(({ name }) => name);
  const blanked = gapsMade(before, after, numbers);
  const now = columns.filter((column) => column.type === 'category');
  if (now.length === 0) return `${counted(blanked, 'gap')} made`;
  const old = now.map(({ name }) => asCategory(columnNamed(before, name)));
  const changed = now.reduce((sum, column, at) => sum + countChanged(old[at], column), blanked);
  const [had, has] = [countLevels(old), countLevels(now)];
  return `${counted(changed, 'cell')} changed${had === has ? '' : `, ${counted(had, 'level')} to ${whole(has)}`}`;
}
