import * as z from 'zod';
import { columnOption, keyedByText, levelName } from '../core/options';
import { own } from '../core/records';
import { mapNumbers } from '../table/expression/value';
import { asCategory, mapLevels } from '../table/levels';
import { columnNamed, withColumns } from '../table/table';
import { levelsChanged } from './levels';
import { defineStep } from './step';

export const recode = defineStep({
  options: z
    .strictObject({
      kind: z.literal('recode'),
      column: columnOption('Column', ['category', 'number'], { description: 'The column whose values change.' }),
      map: keyedByText(levelName.nullable()).default({}).meta({
        title: 'New names',
        description: 'Levels that get the same name merge. A level with no name becomes a gap.',
        widget: 'levelMap',
      }),
    })
    .meta({ title: 'Recode levels', description: 'Rename or merge levels, or turn them into gaps.' }),
  describe: ({ column }) => `Recode ${column || 'a column'}`,
  apply(table, { column: name, map }) {
    const column = columnNamed(table, name, 'category', 'number');
    // Numbers stay numbers where codes such as -999 only become gaps.
    if (column.type === 'number' && Object.values(map).every((to) => !to)) {
      const blanked = new Set(Object.keys(map).map((from) => (from.trim() ? Number(from) : NaN)));
      const values = mapNumbers(column.values, (value) => (blanked.has(value) ? NaN : value));
      return withColumns(table, [{ ...column, values }]);
    }
    const newName = (level: string) => (own(map, level) === undefined ? level : map[level] || null);
    return withColumns(table, [mapLevels(asCategory(column), newName)]);
  },
  effect: (before, after, { column }) => levelsChanged(before, after, column),
});
