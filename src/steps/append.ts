import * as z from 'zod';
import { Problem } from '../core/problem';
import { counted, quoted, quotedList, whole } from '../core/words';
import type { Work } from '../core/work';
import type { CategoryColumn, Column } from '../table/column';
import { dropUnusedLevels } from '../table/levels';
import { inListedOrder } from '../table/sorted-rows';
import { filledAmong, stackColumns } from '../table/stack';
import { findColumn, rowCountOf, tableOf, type Table } from '../table/table';
import { checkNewSize, named, withNewColumns } from './shared';
import { greatestOf, sourceRowsOf } from './source-rows';
import { defineStep } from './step';

const rowsIn = (tables: readonly Table[]) => tables.reduce((sum, table) => sum + rowCountOf(table), 0);

/** Each name that any of the tables has, with each table's column of that name or else its count of rows. */
export const linedUp = (tables: readonly Table[]) =>
  [...new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name)))].map((name) => ({
    name,
    parts: tables.map((table) => findColumn(table, name) ?? rowCountOf(table)),
  }));

/** Tables with the same numbering may hold the same source rows. The others' numbers are kept apart. */
function stackedSourceRows(tables: readonly Table[], numberings: readonly number[]): Int32Array {
  const sourceRows = new Int32Array(rowsIn(tables));
  let offset = 0;
  for (const numbering of new Set(numberings)) {
    let [start, greatest] = [0, 0];
    for (const [at, table] of tables.entries()) {
      if (numberings[at] === numbering) {
        const own = sourceRowsOf(table);
        for (let row = 0; row < own.length; row++) sourceRows[start + row] = offset + own[row];
        greatest = Math.max(greatest, greatestOf(own));
      }
      start += rowCountOf(table);
    }
    offset += greatest;
  }
  return sourceRows;
}

/** The tables one under another, with their columns matched by name. */
export async function stackTables(tables: readonly Table[], numberings: readonly number[], work: Work): Promise<Table> {
  const columns: Column[] = [];
  for (const { name, parts } of linedUp(tables)) {
    await work.pause();
    columns.push(stackColumns(name, parts));
  }
  const sourceRows = stackedSourceRows(tables, numberings);
  return { ...tableOf(columns, sourceRows.length), label: tables[0].label, sourceRows };
}

function sourceColumn(name: string, tables: readonly Table[], names: readonly string[]): CategoryColumn {
  const levels = [...new Set(names)];
  const codes = new Int32Array(rowsIn(tables));
  let start = 0;
  tables.forEach((table, at) => codes.fill(levels.indexOf(names[at]), start, (start += rowCountOf(table))));
  return dropUnusedLevels({ type: 'category', name, codes, levels, hasOwnOrder: true });
}

/** The columns that some table lacks, and those whose types differ. */
function misfitsOf(tables: readonly Table[]) {
  const columns = linedUp(tables);
  const namesWhere = (test: (column: (typeof columns)[number]) => boolean) =>
    columns.filter(test).map(({ name }) => name);
  return {
    partial: namesWhere(({ parts }) => parts.some((part) => typeof part === 'number')),
    mixed: namesWhere(({ parts }) => new Set(filledAmong(parts).map(({ type }) => type)).size > 1),
  };
}

export const append = defineStep({
  options: z
    .strictObject({
      kind: z.literal('append'),
      tables: z
        .array(z.string())
        .default([])
        .meta({ title: 'Tables', description: 'Their rows go below. Columns match by name.', widget: 'tables' }),
      source: z.string().optional().meta({
        title: 'Column for each row’s table',
        description: 'The name of a last column that tells where each row came from.',
        placeholder: 'None',
        mentions: 'output',
      }),
    })
    .meta({ title: 'Append tables', description: 'Put the rows of other tables below these.' }),
  keywords: 'stack union concatenate bind rows combine',
  describe: ({ tables }) => (tables.length ? `Append ${named(tables)}` : 'Append tables'),
  tables: ({ tables }) => tables.map((name) => ({ name, takes: () => true })),
  async apply(table, { tables: names, source, inputs: planned = [], ownTable = '' }, _learned, { inputs, work }) {
    if (names.length === 0) throw new Problem('No table is chosen. Choose one, or remove the step.');
    const all = [table, ...inputs];
    checkNewSize(rowsIn(all), linedUp(all).length, 'Append fewer tables, or drop rows or columns first');
    const numberings = [0, ...planned.map(({ numbering }) => numbering)];
    const stacked = await stackTables(all.map(inListedOrder), numberings, work);
    return source?.trim() ? withNewColumns(stacked, [sourceColumn(source, all, [ownTable, ...names])]) : stacked;
  },
  rows: 'expands',
  effect(before, after, _options, inputs) {
    const { partial, mixed } = misfitsOf([before, ...inputs]);
    return [
      `${counted(rowCountOf(after) - rowCountOf(before), 'row')} added, ${whole(rowCountOf(after))} in all`,
      partial.length ? `${counted(partial.length, 'column is', 'columns are')} not in every table` : [],
      mixed.length ? `${counted(mixed.length, 'column')} became text` : [],
    ]
      .flat()
      .join('. ');
  },
  notes(before, { tables }, inputs) {
    const { partial, mixed } = misfitsOf([before, ...inputs]);
    const where = tables.length > 1 ? 'the appended tables' : `the rows from ${quoted(tables[0])}`;
    return [
      partial.length ? [`Not all of the appended tables have ${quotedList(partial)}, which left gaps.`] : [],
      mixed.length ? [`${quotedList(mixed)} had another type in ${where}, and became text.`] : [],
    ].flat();
  },
  names: ({ source }) => ({ adds: source?.trim() ? [{ stem: source }] : [] }),
});
