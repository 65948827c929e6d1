import { counted, quoted, whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import { sizesOf } from '../../../numeric/groups';
import { countGaps } from '../../../table/column';
import { columnNamed, rowCountOf, type Table } from '../../../table/table';
import { axisOf, groupByKeys, largest, type Axis, type Line, type Tier } from './axis';
import type { Key, KeyPeriod } from './keys';
import { measureGroups, type Measure } from './measures';

/** Of the innermost lines. Subtotals and totals come on top. */
const MOST = { down: 2000, across: 100, cells: 20_000 };

export interface Side {
  keys: { name: string; period?: KeyPeriod }[];
  lines: Line[];
  /** Some of its groups are left out. */
  isCut: boolean;
}

/** Every cell, subtotal and total. Arrays run through the lines across for each line down. */
export interface Tabulation {
  down: Side;
  across: Side;
  /** The rows behind each cell. */
  sizes: Int32Array;
  /** `values` has NaN where a cell has no rows, or its figure is undefined. */
  measures: (Measure & { values: Float64Array })[];
}

export const cellIndex = ({ across }: Tabulation, row: number, column: number) => row * across.lines.length + column;

function cellsOf(down: Int32Array, rows: Tier, across: Int32Array, columns: Tier, cellOf: Int32Array) {
  const width = columns.places.length + 1;
  const [rowOf, columnOf] = [rows.lineOf, columns.lineOf];
  for (let row = 0; row < cellOf.length; row++) cellOf[row] = rowOf[down[row]] * width + columnOf[across[row]];
  return { groupOf: cellOf, count: (rows.places.length + 1) * width };
}

/** One pass for each pair of tiers, so that every subtotal and total is of its own rows, and never of other cells. */
async function fill(table: Table, down: Axis, across: Axis, given: Measure[], work: Work) {
  const width = across.lines.length;
  const sizes = new Int32Array(down.lines.length * width);
  const measures = given.map((measure) => ({ ...measure, values: new Float64Array(sizes.length).fill(NaN) }));
  const cellOf = new Int32Array(rowCountOf(table));
  for (const rows of down.tiers) {
    for (const columns of across.tiers) {
      const cells = cellsOf(down.innermost.groupOf, rows, across.innermost.groupOf, columns, cellOf);
      const counts = sizesOf(cells.groupOf, cells.count);
      const spread = (figures: ArrayLike<number>, into: Int32Array | Float64Array) =>
        rows.places.forEach((row, i) =>
          columns.places.forEach((column, j) => {
            const cell = i * (columns.places.length + 1) + j;
            if (counts[cell]) into[row * width + column] = figures[cell];
          }),
        );
      spread(counts, sizes);
      await work.pause();
      for (const measure of measures)
        spread(measure.summary ? await measureGroups(table, measure, cells, work) : counts, measure.values);
    }
  }
  return { sizes, measures };
}

function gapNotes(table: Table, measures: readonly Measure[]): string[] {
  const names = new Set(measures.flatMap(({ summary }) => summary?.column ?? []));
  return [...names].flatMap((name) => {
    const gaps = countGaps(columnNamed(table, name));
    return gaps ? `${quoted(name)} has ${counted(gaps, 'gap')}, which its summaries skip.` : [];
  });
}

export async function tabulate(table: Table, downKeys: Key[], acrossKeys: Key[], measures: Measure[], work: Work) {
  const notes = gapNotes(table, measures);
  async function sideOf(keys: Key[], most: number, direction: string) {
    const groups = await groupByKeys(keys, rowCountOf(table), work);
    const isCut = groups.count > most;
    const isTotal = measures[0].summary?.with === 'sum';
    const shown = isCut
      ? largest(
          isTotal ? await measureGroups(table, measures[0], groups, work) : sizesOf(groups.groupOf, groups.count),
          most,
        )
      : undefined;
    if (isCut)
      notes.push(
        `Of ${whole(groups.count)} groups ${direction}, the ${whole(most)} with ${isTotal ? 'the largest totals' : 'the most rows'} are shown. Totals and subtotals still hold every row.`,
      );
    const axis = axisOf(keys, groups, shown);
    const named = keys.map(({ column, period }) => ({ name: column.name, period }));
    return { axis, side: { keys: named, lines: axis.lines, isCut }, count: Math.min(most, groups.count) };
  }
  const across = await sideOf(acrossKeys, Math.floor(MOST.across / measures.length), 'across');
  const room = Math.floor(MOST.cells / (across.count * measures.length));
  const down = await sideOf(downKeys, Math.min(MOST.down, room), 'down');
  const cells = await fill(table, down.axis, across.axis, measures, work);
  const tabulation: Tabulation = { down: down.side, across: across.side, ...cells };
  return { tabulation, notes };
}
