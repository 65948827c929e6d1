import type { CondensedDistances } from '../../clusters/distances';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { quotedList, whole } from '../../core/words';
import { defineTask, runOne, type Running, type Work } from '../../core/work';
import { columnNamed, allNumberColumns, rowCountOf, type Table } from '../../table/table';
import { matrixLayoutOf } from './layout';
import type { Conversion, MatrixInput } from './options';
import { rankingDistances } from './rankings';
import { rankColumns } from './recognise';
import { squareDistances } from './square';

export { matrixOptions } from './options';
export { recogniseMatrix } from './recognise';

export interface MatrixOptions {
  input: MatrixInput;
  conversion: Conversion;
  columns?: readonly string[];
}

export interface GivenDistances {
  names: string[];
  /** Each item's index in the table, or -1 if it has no row of its own, as no ranked item has. */
  rows: Int32Array;
  pairs: CondensedDistances;
  notes: string[];
}

function checkCount(count: number) {
  if (count < 2) throw new Problem('At least two columns of numbers are needed, one for each item. Choose more.');
  if (count > LIMITS.matrixItems)
    throw new Problem(
      `This has ${whole(count)} items, and the limit is ${whole(LIMITS.matrixItems)}. Choose fewer columns.`,
    );
}

/** The distances between the items of a square or triangular matrix, or between ranked items. */
function* givenDistances(table: Table, { input, conversion, columns }: MatrixOptions): Running<GivenDistances> {
  const chosen = columns?.length ? [...new Set(columns)] : undefined;
  if (input === 'rankings') {
    const numbers = chosen?.map((name) => columnNamed(table, name, 'number')) ?? allNumberColumns(table);
    const ranks = (!chosen && rankColumns(table)) || numbers;
    const others = numbers.filter((column) => !ranks.includes(column)).map(({ name }) => name);
    checkCount(ranks.length);
    const rows = new Int32Array(ranks.length).fill(-1);
    const { values, notes } = yield* rankingDistances(ranks);
    if (others.length) notes.push(`Left out for not holding ranks: ${quotedList(others)}.`);
    return { names: ranks.map(({ name }) => name), rows, pairs: { count: ranks.length, between: values }, notes };
  }
  const layout = matrixLayoutOf(table, chosen);
  checkCount(layout.items.length);
  const { values, notes } = yield* squareDistances(layout.items, input === 'similarities' ? conversion : undefined);
  return {
    names: layout.items.map(({ name }) => name),
    rows: Int32Array.from(layout.items, ({ row }) => row ?? -1),
    pairs: { count: layout.items.length, between: values },
    notes: [...layout.notes, ...notes],
  };
}

const reading = defineTask('given distances', ({ table, options }: { table: Table; options: MatrixOptions }) =>
  givenDistances(table, options),
);

/** `givenDistances` on the pool. */
export function readMatrix(table: Table, options: MatrixOptions, work: Work): Promise<GivenDistances> {
  const width = table.columns.length;
  const cost = rowCountOf(table) * width * (options.input === 'rankings' ? 10 + width : 30);
  return runOne(work, reading, { table, options }, cost);
}
