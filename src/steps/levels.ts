import { counted, whole } from '../core/words';
import { countGaps, GAP } from '../table/column';
import { asCategory } from '../table/levels';
import { columnNamed, type Table } from '../table/table';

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
