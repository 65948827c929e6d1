import * as z from 'zod';
import { checkLimit, LIMITS } from '../core/limits';
import { columnsOption } from '../core/options';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { GAP, isEmpty, type CategoryColumn, type Column } from '../table/column';
import { gatherColumn, gatherRows } from '../table/gather';
import { sortLevels, withOwnOrder } from '../table/levels';
import { listedOrder } from '../table/sorted-rows';
import { columnsNamed, rowCountOf } from '../table/table';
import { named, requireNewNames, tableReshaped } from './shared';
import { defineStep } from './step';

const HOLDS = { number: 'numbers', category: 'categories', date: 'dates' };

/** The order that the columns' levels were given, if they were given one, and otherwise the default. */
function levelsOf(columns: readonly CategoryColumn[]) {
  const all = [...new Set(columns.flatMap(({ levels }) => levels))];
  const fullest = columns.find(({ levels }) => levels.length === all.length);
  if (!columns.some(({ hasOwnOrder }) => hasOwnOrder)) return { levels: sortLevels(all) };
  return { levels: fullest?.levels ?? all, hasOwnOrder: true };
}

/** The columns' cells in the rows `order`, row by row. One that is empty suits any type. */
function interleaved(name: string, columns: readonly Column[], order: Int32Array): Column {
  const width = columns.length;
  const filled = columns.filter((column) => !isEmpty(column));
  const [first = columns[0]] = filled;
  const other = filled.find(({ type }) => type !== first.type);
  if (other) {
    throw new Problem(
      `${quoted(first.name)} holds ${HOLDS[first.type]} and ${quoted(other.name)} holds ${HOLDS[other.type]}, so they cannot share a column. Change the type of one, or leave it out.`,
    );
  }
  if (first.type === 'category') {
    const { levels, hasOwnOrder } = levelsOf(columns.filter((column) => column.type === 'category'));
    const codeOf = new Map(levels.map((level, code) => [level, code]));
    const codes = new Int32Array(order.length * width).fill(GAP);
    for (const [at, column] of columns.entries()) {
      if (column.type !== 'category') continue;
      const recoded = Int32Array.from(column.levels, (level) => codeOf.get(level)!);
      for (let i = 0; i < order.length; i++)
        if (column.codes[order[i]] !== GAP) codes[i * width + at] = recoded[column.codes[order[i]]];
    }
    return { type: 'category', name, codes, levels, hasOwnOrder, writtenWith: first.writtenWith };
  }
  const values = new Float64Array(order.length * width);
  for (const [at, column] of columns.entries()) {
    const cells = column.type === 'category' ? undefined : column.values;
    for (let i = 0; i < order.length; i++) values[i * width + at] = cells ? cells[order[i]] : NaN;
  }
  const isDuration = filled.length > 0 && filled.every((column) => column.type === 'number' && column.isDuration);
  return { type: first.type, name, values, ...(isDuration && { isDuration }) };
}

/** For each new row, the row that it comes from and the place of its column. */
function layOut(order: Int32Array, width: number) {
  const rows = new Int32Array(order.length * width);
  const codes = new Int32Array(rows.length);
  for (let i = 0, at = 0; i < order.length; i++) {
    for (let code = 0; code < width; code++, at++) {
      rows[at] = order[i];
      codes[at] = code;
    }
  }
  return { rows, codes };
}

const nameOption = (name: string, title: string, description: string) =>
  z.string().default(name).meta({ title, description, mentions: 'output' });

export const unpivot = defineStep({
  options: z
    .strictObject({
      kind: z.literal('unpivot'),
      columns: columnsOption('Columns', undefined, {
        description: 'Each of their cells becomes a row. The other columns are repeated.',
      }),
      names: nameOption('name', 'Their names go in', 'A new column that says where each value came from.'),
      values: nameOption('value', 'Their values go in', 'A new column of their cells, gaps included.'),
    })
    .meta({ title: 'Unpivot to long', description: 'Stack several columns into one, with a row for each cell.' }),
  keywords: 'reshape longer gather melt stack',
  describe: ({ columns }) => `Unpivot ${named(columns)}`,
  async apply(table, { columns, names, values }, _learned, { work }) {
    const stacked = columnsNamed(table, columns);
    if (stacked.length === 0) return table;
    if (!names.trim() || !values.trim()) throw new Problem('A new column has no name. Give it one.');
    const levels = stacked.map(({ name }) => name);
    const isStacked = new Set(levels);
    const kept = table.columns.filter(({ name }) => !isStacked.has(name));
    requireNewNames({ ...table, columns: kept }, [names, values]);
    const height = rowCountOf(table) * stacked.length;
    checkLimit(height, LIMITS.rows, (count) => `It would make ${count} rows`, 'Unpivot fewer columns, or filter first');
    const say = (count: string) => `It would make ${count} cells`;
    checkLimit(height * (kept.length + 2), LIMITS.cells, say, 'Drop some of the other columns, or filter first');

    const order = listedOrder(table);
    const cells = interleaved(values, stacked, order);
    const { rows, codes } = layOut(order, stacked.length);
    const repeated: Column[] = [];
    for (const column of kept) {
      await work.pause();
      repeated.push(gatherColumn(column, rows));
    }
    const label = table.label !== undefined && isStacked.has(table.label) ? undefined : table.label;
    return {
      ...gatherRows({ ...table, columns: [], label }, rows),
      columns: [...repeated, withOwnOrder({ type: 'category', name: names, codes, levels }), cells],
    };
  },
  rows: 'expands',
  effect: tableReshaped,
  names({ columns, names, values }) {
    if (columns.length === 0) return {};
    const isStacked = new Set(columns);
    return {
      adds: [
        { stem: names, role: 'names' },
        { stem: values, role: 'values' },
      ],
      removes: (name) => isStacked.has(name),
    };
  },
  target: { sources: ({ columns, values }, target) => (target === values ? columns : []) },
});
