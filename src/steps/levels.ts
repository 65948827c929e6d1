import { counted, whole } from '../core/words';
import { countGaps, GAP, type CategoryColumn } from '../table/column';
import { asCategory, levelCounts, sortLevels } from '../table/levels';
import { columnNamed, type Table } from '../table/table';

/** A column's new levels in the default order, unless its old ones were in an order of their own. */
export function inOrderLike({ levels }: CategoryColumn, changed: string[]): string[] {
  return sortLevels(levels).every((level, code) => level === levels[code]) ? sortLevels(changed) : changed;
}

/** Each level under a new name, or null for a gap. Levels that get the same name merge. */
export function mapLevels(column: CategoryColumn, newName: (level: string) => string | null): CategoryColumn {
  const names = column.levels.map(newName);
  const levels = inOrderLike(column, [...new Set(names.filter((name) => name !== null))]);
  const codeOf = new Map<string | null, number>(levels.map((level, code) => [level, code]));
  const newCodes = Int32Array.from(names, (name) => codeOf.get(name) ?? GAP);
  return { ...column, levels, codes: column.codes.map((code) => (code === GAP ? GAP : newCodes[code])) };
}

export function usedLevels(column: CategoryColumn): string[] {
  const counts = levelCounts(column);
  return column.levels.filter((_, code) => counts[code] > 0);
}

/** The effect of a step that renames or merges levels: "545 cells changed, 5 levels to 2". */
export function levelsChanged(before: Table, after: Table, column: string): string {
  const [from, to] = [columnNamed(before, column), columnNamed(after, column)];
  if (to.type !== 'category') return `${counted(countGaps(to) - countGaps(from), 'gap')} made`;
  const old = asCategory(from);
  let changed = 0;
  for (let row = 0; row < to.codes.length; row++) {
    if (old.codes[row] !== GAP && old.levels[old.codes[row]] !== to.levels[to.codes[row]]) changed++;
  }
  const [had, has] = [old.levels.length, to.levels.length];
  return `${counted(changed, 'cell')} changed${had === has ? '' : `, ${counted(had, 'level')} to ${whole(has)}`}`;
}
