import * as z from 'zod';
import { columnOption } from '../core/options';
import { counted } from '../core/words';
import { defineTask, runOne } from '../core/work';
import { arrayOf } from '../table/column';
import { listedOrder, sortRowsBy } from '../table/sorted-rows';
import { columnNamed, rowCountOf } from '../table/table';
import { named } from './shared';
import { defineStep } from './step';

const NANOSECONDS_A_KEY = 60;

interface Sorting {
  rows: Int32Array;
  keys: { cells: Float64Array | Int32Array; descending?: boolean }[];
}

/** Stable sorts from the last key to the first leave the rows in the order of all. */
const rankRows = defineTask('sort.rank', function* ({ rows, keys }: Sorting) {
  let order = rows;
  for (const { cells, descending } of keys.toReversed()) {
    order = sortRowsBy(order, cells, descending);
    yield;
  }
  const ranks = new Int32Array(order.length);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  return ranks;
});

const keyOption = z.strictObject({
  column: columnOption('Column'),
  descending: z.boolean().optional().meta({ title: 'Descending' }),
});

const chosen = <Key extends { column: string }>(by: Key[]) => by.filter(({ column }) => column !== '');

export const sort = defineStep({
  options: z
    .strictObject({
      kind: z.literal('sort'),
      by: z.array(keyOption).default([]).meta({
        title: 'Sort by',
        description: 'Each column breaks the ties of the one before. Gaps come last.',
        widget: 'sortKeys',
      }),
    })
    .meta({ title: 'Sort rows', description: 'Put the rows in order. They keep their numbers.' }),
  keywords: 'order arrange rank',
  describe: ({ by }) => (chosen(by).length ? `Sort by ${named(chosen(by).map(({ column }) => column))}` : 'Sort rows'),
  async apply(table, { by }, _learned, { work }) {
    const keys = chosen(by).map(({ column, descending }) => ({
      cells: arrayOf(columnNamed(table, column)),
      descending,
    }));
    if (keys.length === 0) return table;
    const cost = NANOSECONDS_A_KEY * keys.length * rowCountOf(table);
    return { ...table, sortRanks: await runOne(work, rankRows, { rows: listedOrder(table), keys }, cost) };
  },
  rows: 'reorders',
  selectsBy: ({ by }) => chosen(by).map(({ column }) => column),
  effect: (_before, after, { by }) =>
    chosen(by).length ? `${counted(rowCountOf(after), 'row')} sorted` : 'No columns chosen yet',
});
