import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { columnsOption } from '../core/options';
import { Problem } from '../core/problem';
import { counted, quoted, whole } from '../core/words';
import { indexOfMax } from '../numeric/summary';
import { GAP, numberColumn, type CategoryColumn, type Column } from '../table/column';
import { asCategory, dropUnusedLevels } from '../table/levels';
import { columnsNamed, rowCountOf } from '../table/table';
import { named, requireNewNames } from './shared';
import { defineStep, type NameChanges } from './step';

export const dummyName = (column: string, level: string) => `${column}[${level}]`;

export const sourcesOf = (columns: string[], target: string) =>
  columns.filter((name) => target.startsWith(`${name}[`) && target.endsWith(']'));

/** Each column gives way to some that are named as its dummies would be. */
export const replacedByParts = (columns: string[]): NameChanges => ({
  adds: columns.map((stem) => ({ stem, ending: /^\[.*\]$/s, isNamedAfterSource: true })),
  removes: (name) => columns.includes(name),
});

function requireRoom(columns: readonly Column[], levels: (readonly string[])[], rowCount: number): void {
  const widths = levels.map(({ length }) => length);
  const total = widths.reduce((sum, width) => sum + width, 0);
  if (total <= LIMITS.dummies && total * rowCount <= LIMITS.madeCells) return;
  const widest = indexOfMax(widths);
  const most = Math.min(LIMITS.dummies, Math.floor(LIMITS.madeCells / rowCount));
  throw new Problem(
    `It would make ${counted(total, 'column')}, and there is room for ${whole(most)}. ${quoted(columns[widest].name)} has ${counted(widths[widest], 'level')}: merge its rare ones first, or leave it out.`,
  );
}

/** A gap is a gap in every dummy, and a level that is not among `levels` is 0 in every one. */
function dummiesOf(column: CategoryColumn, levels: readonly string[]): Column[] {
  const { name, codes } = column;
  const blank = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] === GAP) blank[row] = NaN;
  const byLevel = new Map(levels.map((level) => [level, blank.slice()]));
  const byCode = column.levels.map((level) => byLevel.get(level));
  for (let row = 0; row < codes.length; row++) {
    const values = codes[row] === GAP ? undefined : byCode[codes[row]];
    if (values) values[row] = 1;
  }
  return Array.from(byLevel, ([level, values]) => numberColumn(dummyName(name, level), values));
}

export const dummies = defineStep({
  options: z
    .strictObject({
      kind: z.literal('dummies'),
      columns: columnsOption('Columns', ['category'], { description: 'Each gives way to one column a level.' }),
    })
    .meta({ title: 'Make dummies', description: 'Replace a category by a 0/1 column for each level.' }),
  keywords: 'one-hot encode indicator',
  describe: ({ columns }) => `Dummies of ${named(columns)}`,
  learn: (training, { columns }) =>
    columnsNamed(training, columns).map((column) => dropUnusedLevels(asCategory(column)).levels),
  apply(table, options, levels) {
    const columns = columnsNamed(table, options.columns);
    requireRoom(columns, levels, rowCountOf(table));
    requireNewNames(
      table,
      columns.flatMap(({ name }, i) => levels[i].map((level) => dummyName(name, level))),
    );
    const made = new Map(columns.map((column, i) => [column, dummiesOf(asCategory(column), levels[i])]));
    return { ...table, columns: table.columns.flatMap((column) => made.get(column) ?? column) };
  },
  rows: 'keeps',
  effect(before, after, { columns }) {
    const replaced = new Set(columns).size;
    return `${counted(replaced, 'column')} became ${whole(after.columns.length - before.columns.length + replaced)}`;
  },
  names: ({ columns }) => replacedByParts(columns),
  target: {
    sources: ({ columns }, target) => sourcesOf(columns, target),
    defines: ({ columns }, target) => sourcesOf(columns, target).length > 0,
  },
});
