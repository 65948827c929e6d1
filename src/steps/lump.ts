import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { columnOption } from '../core/options';
import { Problem } from '../core/problem';
import { asCategory, commonestCodes, levelCounts, mapLevels } from '../table/levels';
import { columnNamed, withColumns } from '../table/table';
import { levelsChanged } from './levels';
import { defineStep } from './step';

export const lump = defineStep({
  options: z
    .strictObject({
      kind: z.literal('lump'),
      column: columnOption('Column', ['category'], { description: 'The category with rare levels.' }),
      minShare: z.number().min(0).max(1).default(0.01).meta({
        title: 'Least share',
        description: 'A level is rare below this fraction of the rows that have a value.',
      }),
      most: z.int().min(1).max(LIMITS.levels).optional().meta({
        title: 'Most levels',
        description: 'Keeps only this many of the commonest levels.',
        placeholder: 'No limit',
      }),
      other: z.string().default('Other').meta({ title: 'Merge into', description: 'The level that rare ones become.' }),
    })
    .meta({ title: 'Merge rare levels', description: 'Gather levels with few rows into one.' }),
  describe: ({ column }) => `Merge rare levels${column && ` of ${column}`}`,
  learn(training, { column: name, minShare, most = Infinity }) {
    const column = asCategory(columnNamed(training, name));
    const counts = levelCounts(column);
    const total = counts.reduce((sum, count) => sum + count, 0);
    const kept = commonestCodes(counts, most).filter((code) => counts[code] / total >= minShare);
    return Array.from(kept, (code) => column.levels[code]);
  },
  apply(table, { column: name, other }, common) {
    if (!other.trim()) throw new Problem('The merged level has no name. Give it one.');
    const kept = new Set(common);
    const column = asCategory(columnNamed(table, name));
    return withColumns(table, [mapLevels(column, (level) => (kept.has(level) ? level : other))]);
  },
  rows: 'keeps',
  effect: (before, after, { column }) => levelsChanged(before, after, [column]),
  target: { defines: ({ column }, target) => column === target },
});
