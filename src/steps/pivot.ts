import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { choiceOption, columnOption, columnsOption } from '../core/options';
import { Problem } from '../core/problem';
import { counted, listed, quoted, whole } from '../core/words';
import { byGroup, sizesOf } from '../numeric/groups';
import { takeCodes } from '../numeric/indices';
import { cellAt, GAP, numberColumn, type CategoryColumn, type Column } from '../table/column';
import { gatherColumn } from '../table/gather';
import { asCategory, categoryOf, dropUnusedLevels } from '../table/levels';
import { columnNamed, columnsNamed, rowCountOf, tableOf, type Table } from '../table/table';
import { groupRowsOnPool, type RowGroups } from './groups';
import { ROW_ORDER } from './origins';
import { tableReshaped, withNewColumns } from './shared';
import { defineStep } from './step';
import { followsOrder, keyColumns, listedColumns, summarise, SUMMARY_LABELS } from './summaries';

/** The column for rows that have a gap where their column's name should be. */
export const UNNAMED = '(missing)';

/** The new columns' names as levels, with one more for any gaps. */
function headingsOf(column: Column): CategoryColumn {
  const headings = dropUnusedLevels(asCategory(column));
  const { codes, levels } = headings;
  if (!codes.includes(GAP)) return headings;
  return {
    ...headings,
    codes: codes.map((code) => (code === GAP ? levels.length : code)),
    levels: [...levels, UNNAMED],
  };
}

function requireRoom(name: string, width: number, height: number): void {
  const most = Math.min(LIMITS.dummies, Math.floor(LIMITS.madeCells / height));
  if (width <= most) return;
  throw new Problem(
    `${quoted(name)} would make ${counted(width, 'column')} of ${counted(height, 'row')}, and there is room for ${whole(most)}. Merge its rare levels first, or choose another column.`,
  );
}

function severalInCell(table: Table, keys: readonly string[], { groupOf, firstRows }: RowGroups): Problem {
  const row = groupOf.findIndex((cell, at) => firstRows[cell] !== at);
  const place = columnsNamed(table, keys).map(
    (key) => `${quoted(key.name)} is ${quoted(String(cellAt(key, row) ?? UNNAMED))}`,
  );
  return new Problem(
    `There are several rows where ${listed(place)}. Choose a summary for them, or add a column that tells them apart.`,
  );
}

/** The cells at `indices` as a column. Its cost must not grow with the levels that only other columns have. */
function columnFrom(cells: Column, name: string, indices: Int32Array): Column {
  if (cells.type !== 'category' || cells.hasOwnOrder || cells.levels.length <= 10 * indices.length + 100)
    return { ...gatherColumn(cells, indices), name };
  return categoryOf(name, indices.length, (row) => cells.levels[cells.codes[indices[row]]] ?? null);
}

const drawnOn = ({ names, values }: { names: string; values?: string }) => (values ? [names, values] : [names]);

export const pivot = defineStep({
  options: z
    .strictObject({
      kind: z.literal('pivot'),
      by: columnsOption('A row for each', undefined, {
        description: 'Each combination of their values becomes one row.',
        placeholder: 'One row in all',
      }).default([]),
      names: columnOption('A column for each', ['category', 'number', 'date'], {
        description: 'Each of its values names a new column.',
      }),
      values: columnOption('Filled with', undefined, {
        description: 'A cell that has no rows is a gap.',
        placeholder: 'The number of rows',
      }).optional(),
      with: choiceOption('Several in a cell', SUMMARY_LABELS, {
        description: 'How the values of rows that share a cell become one.',
        placeholder: 'Are an error',
        whenGiven: { values: true },
      }).optional(),
    })
    .meta({ title: 'Pivot to wide', description: 'Spread the rows of each group over a column for each level.' }),
  keywords: 'reshape wider spread cast unstack crosstab',
  describe: ({ names, values }) => (names ? `Pivot ${values || 'rows'} by ${names}` : 'Pivot to wide'),
  async apply(given, options, _learned, { work }) {
    const { by, names, values } = options;
    const table = listedColumns(given, [...by, ...drawnOn(options)]);
    const [keys, naming, rowCount] = [columnsNamed(table, by), columnNamed(table, names), rowCountOf(table)];
    const groups = await groupRowsOnPool(keys, rowCount, work);
    requireRoom(names, (await groupRowsOnPool([naming], rowCount, work)).count, groups.count);

    // Only the cells that have rows are summarised, so a sparse table takes no more than its own size.
    const headings = headingsOf(naming);
    const cells = await groupRowsOnPool([{ ...headings, codes: groups.groupOf }, headings], rowCount, work);
    if (values && !options.with && cells.count < rowCount) throw severalInCell(table, [...by, names], cells);
    const filled = values
      ? await summarise(table, { column: values, with: options.with ?? 'first', into: values }, cells, work)
      : numberColumn(names, new Float64Array(sizesOf(cells.groupOf, cells.count)));

    const rowOf = takeCodes(groups.groupOf, cells.firstRows);
    const { items, starts } = byGroup(takeCodes(headings.codes, cells.firstRows), headings.levels.length);
    const indices = new Int32Array(groups.count);
    const columns: Column[] = [];
    for (const [code, name] of headings.levels.entries()) {
      await work.pause();
      indices.fill(-1);
      for (let at = starts[code]; at < starts[code + 1]; at++) indices[rowOf[items[at]]] = items[at];
      columns.push(columnFrom(filled, name, indices));
    }
    return withNewColumns(tableOf(keyColumns(keys, groups.firstRows), groups.count), columns);
  },
  rows: 'regroups',
  groupsBy: ({ by }) => by,
  effect: tableReshaped,
  names: ({ by }) => ({
    adds: [{ stem: '', ending: /^/ }],
    removes: (name) => !by.includes(name),
  }),
  // The new columns come from different rows, so one may predict another. Joined back, each gives `values` away.
  target: {
    reads: (options, name) =>
      options.by.includes(name) ? [] : [...drawnOn(options), ...(followsOrder(options.with) ? [ROW_ORDER] : [])],
    mixes: ({ by }, name) => (by.includes(name) ? undefined : by),
  },
});
