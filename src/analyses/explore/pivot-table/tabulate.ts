import { counted, quoted, whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import { groupSums, type Groups } from '../../../numeric/group-statistics';
import { sizesOf } from '../../../numeric/groups';
import { takeCodes } from '../../../numeric/indices';
import { groupRowsOnPool } from '../../../steps/groups';
import { countGaps, type Column } from '../../../table/column';
import { columnNamed, type Table } from '../../../table/table';
import { axisOf, groupByKeys, largest, type Axis, type Line, type Tier } from './axis';
import type { KeyPeriod } from './keys';
import type { Measure } from './measures';
import { counterOf, summariserOf, type Reuse } from './merged-groups';
import type { PivotOptions } from './options';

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

/** The groups of rows that share their innermost line both down and across. */
async function smallestCells(down: Groups, across: Groups, work: Work) {
  const keys = [down, across].map(({ groupOf }): Column => ({
    type: 'category',
    name: '',
    codes: groupOf,
    levels: [],
  }));
  const { firstRows, ...cells } = await groupRowsOnPool(keys, down.groupOf.length, work);
  const [rowOf, columnOf] = [down, across].map(({ groupOf }) => takeCodes(groupOf, firstRows));
  return { ...cells, rowOf, columnOf };
}

type SmallestCells = Awaited<ReturnType<typeof smallestCells>>;

/** The cells of two tiers, with a last row and column for what is left out. */
function mergedTo({ rowOf, columnOf }: SmallestCells, rows: Tier, columns: Tier): Groups {
  const width = columns.places.length + 1;
  const groupOf = rowOf.map((row, cell) => rows.lineOf[row] * width + columns.lineOf[columnOf[cell]]);
  return { groupOf, count: (rows.places.length + 1) * width };
}

/** One pass for each pair of tiers, so that every subtotal and total is of its own rows, and never of other cells. */
async function fill(table: Table, [down, across]: Axis[], cells: SmallestCells, given: Measure[], context: Reuse) {
  const width = across.lines.length;
  async function inEveryCell(figuresOf: (merge: Groups) => Promise<ArrayLike<number>> | ArrayLike<number>) {
    const all = new Float64Array(down.lines.length * width);
    for (const rows of down.tiers) {
      for (const columns of across.tiers) {
        await context.work.pause();
        const figures = await figuresOf(mergedTo(cells, rows, columns));
        rows.places.forEach((row, i) =>
          columns.places.forEach(
            (column, j) => (all[row * width + column] = figures[i * (columns.places.length + 1) + j]),
          ),
        );
      }
    }
    return all;
  }
  const sizes = await inEveryCell(counterOf(cells));
  const measures: Tabulation['measures'] = [];
  for (const measure of given) {
    const values = measure.summary
      ? await inEveryCell(await summariserOf(table, measure.summary, cells, context))
      : sizes;
    measures.push({ ...measure, values: values.map((value, at) => (sizes[at] ? value : NaN)) });
  }
  return { sizes: Int32Array.from(sizes), measures };
}

function gapNotes(table: Table, measures: readonly Measure[]): string[] {
  const names = new Set(measures.flatMap(({ summary }) => summary?.column ?? []));
  return [...names].flatMap((name) => {
    const gaps = countGaps(columnNamed(table, name));
    return gaps ? `${quoted(name)} has ${counted(gaps, 'gap')}, which its summaries skip.` : [];
  });
}

/** Each side's groups are cached apart, since most changes leave one side or both as they were. */
export async function tabulate(
  table: Table,
  { rows, columns, period }: PivotOptions,
  measures: Measure[],
  context: Reuse,
) {
  const { cached, work } = context;
  const notes = gapNotes(table, measures);
  async function sideOf(names: string[], most: number, direction: string) {
    const groups = await cached(['pivot-groups', names, period], work, (shared) =>
      groupByKeys(table, names, period, shared),
    );
    const isCut = groups.count > most;
    const [{ summary }] = measures;
    const totalled = summary?.with === 'sum' && columnNamed(table, summary.column, 'number').values;
    const shown = isCut
      ? largest(totalled ? groupSums(totalled, groups) : sizesOf(groups.groupOf, groups.count), most)
      : undefined;
    if (isCut)
      notes.push(
        `Of ${whole(groups.count)} groups ${direction}, the ${whole(most)} with ${totalled ? 'the largest totals' : 'the most rows'} are shown. Totals and subtotals still hold every row.`,
      );
    const axis = axisOf(groups, shown);
    const named = groups.keys.map((key) => ({ name: key.column.name, period: key.period }));
    return { axis, side: { keys: named, lines: axis.lines, isCut }, count: Math.min(most, groups.count) };
  }
  const across = await sideOf(columns, Math.floor(MOST.across / measures.length), 'across');
  const room = Math.floor(MOST.cells / (across.count * measures.length));
  const down = await sideOf(rows, Math.min(MOST.down, room), 'down');
  const smallest = await cached(['pivot-cells', rows, columns, period], work, (shared) =>
    smallestCells(down.axis.innermost, across.axis.innermost, shared),
  );
  const cells = await fill(table, [down.axis, across.axis], smallest, measures, context);
  const tabulation: Tabulation = { down: down.side, across: across.side, ...cells };
  return { tabulation, notes };
}
