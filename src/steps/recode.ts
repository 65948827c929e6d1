import * as z from 'zod';
import { keyedByText, levelName } from '../core/options';
import { own } from '../core/records';
import type { CategoryColumn, Column, NumberColumn } from '../table/column';
import { mapNumbers } from '../table/expression/value';
import { asCategory, mapLevels } from '../table/levels';
import { columnsNamed, withColumns } from '../table/table';
import { chosenColumns, chosenColumnsOptions, namesColumns } from './chosen-columns';
import { levelsChanged } from './levels';
import { named } from './shared';
import { defineStep } from './step';

/** Each level's new name. Null, or an empty name, makes a gap. */
export type LevelMap = Record<string, string | null>;

export function recodeColumn(column: CategoryColumn | NumberColumn, map: LevelMap): Column {
  // Numbers stay numbers where codes such as -999 only become gaps.
  if (column.type === 'number' && Object.values(map).every((to) => !to)) {
    const blanked = new Set(Object.keys(map).map((from) => (from.trim() ? Number(from) : NaN)));
    return { ...column, values: mapNumbers(column.values, (value) => (blanked.has(value) ? NaN : value)) };
  }
  return mapLevels(asCategory(column), (level) => (own(map, level) === undefined ? level : map[level] || null));
}

export const recode = defineStep({
  options: z
    .strictObject({
      kind: z.literal('recode'),
      ...chosenColumnsOptions(['category', 'number'], 'The columns whose values change.'),
      map: keyedByText(levelName.nullable()).default({}).meta({
        title: 'New names',
        description: 'Levels that get the same name merge. A level with no name becomes a gap.',
        widget: 'levelMap',
      }),
    })
    .check(namesColumns)
    .meta({ title: 'Recode levels', description: 'Rename or merge levels, or turn them into gaps.' }),
  describe: (options) => `Recode ${named(chosenColumns(options))}`,
  apply(table, options) {
    const columns = columnsNamed(table, chosenColumns(options), 'category', 'number');
    return withColumns(
      table,
      columns.map((column) => recodeColumn(column, options.map)),
    );
  },
  rows: 'keeps',
  effect: (before, after, options) => levelsChanged(before, after, chosenColumns(options)),
});
