import { allPairs, hasCoordinates, pairCost, pairCount, type Distances } from '../../clusters/distances';
import type { SpaceOptions } from '../../clusters/options';
import { distinctPoints } from '../../clusters/partition';
import { spaceColumnsOf, skippedColumnNotes, openSpace, type Space } from '../../clusters/space';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { counted, quotedList, whole } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { takeCodes } from '../../numeric/indices';
import type { Column } from '../../table/column';
import { rowLabels } from '../../table/labels';
import { rowCountOf, type Table } from '../../table/table';
import { suggestLabel } from '../choose';
import type { AnalysisContext } from '../context';
import { readMatrix, type MatrixOptions } from '../matrix';
import { correlationDistances } from './correlations';

export interface ItemOptions extends SpaceOptions {
  input?: MatrixOptions['input'] | 'columns' | 'correlations';
  conversion?: MatrixOptions['conversion'];
  ignoreSign?: boolean;
}

/** The items to cluster: a table's rows, its columns, or the items of a matrix. */
export interface ClusterItems {
  table: Table;
  noun: 'row' | 'item' | 'column';
  distances: Distances;
  /** Each item's index in the table, or -1 if it is no row. */
  rows: Int32Array;
  /** Only rows lie in a space, and have columns to describe them. */
  space?: Space;
  columns: Column[];
  names?: string[];
  notes: string[];
  /** Keeps work on these items, so that a change of name or picture repeats no fit. */
  cached: AnalysisContext['cached'];
  /** Whether that work has been done, so that it need not be waited for again. */
  isKept(key: unknown): boolean;
}

/** By the items' distances, which are themselves kept. */
const keysDone = new WeakMap<Distances, Set<string>>();

function keeping(
  distances: Distances,
  keep: ClusterItems['cached'],
): Pick<ClusterItems, 'distances' | 'cached' | 'isKept'> {
  const done = keysDone.get(distances) ?? new Set();
  keysDone.set(distances, done);
  return {
    distances,
    async cached(key, work, compute) {
      const value = await keep(key, work, compute);
      done.add(JSON.stringify(key));
      return value;
    },
    isKept: (key) => done.has(JSON.stringify(key)),
  };
}

export async function openClusterItems(
  table: Table,
  options: ItemOptions,
  work: Work,
  keep: ClusterItems['cached'],
): Promise<ClusterItems> {
  const {
    input = 'columns',
    conversion = 'subtract',
    ignoreSign,
    distance = 'euclidean',
    p = 2,
    standardize,
  } = options;
  const columns = input === 'columns' ? spaceColumnsOf(table, options) : [];
  if (columns.length * rowCountOf(table) > LIMITS.clusteredCells)
    throw new Problem(
      `Clustering takes up to ${whole(LIMITS.clusteredCells)} cells, which is ${counted(Math.floor(LIMITS.clusteredCells / rowCountOf(table)), 'column')} of this table. Choose fewer columns or rows.`,
    );
  const names = columns.length ? columns.map(({ name }) => name) : options.columns;
  const own = {
    input,
    conversion,
    ignoreSign: input === 'correlations' && ignoreSign,
    distance,
    p,
    standardize,
    columns: names,
  };
  const cached: ClusterItems['cached'] = (key, ...rest) => keep([own, key], ...rest);
  if (input === 'columns') {
    const { points, ...placed } = await cached('space', work, (ownWork) => openSpace(table, own, ownWork));
    const notes = [...skippedColumnNotes(table, options), ...placed.notes];
    return { table, noun: 'row', ...placed, notes, columns, ...keeping(points, cached) };
  }
  const { pairs, ...given } = await cached('pairs', work, (ownWork) =>
    input === 'correlations'
      ? correlationDistances(table, own, ownWork)
      : readMatrix(table, { ...own, input }, ownWork),
  );
  return { table, noun: input === 'correlations' ? 'column' : 'item', ...given, columns, ...keeping(pairs, cached) };
}

/** The subject of an analysis that is run for its own result. */
export const clusterItemsIn = async (context: AnalysisContext, options: ItemOptions, work: Work) =>
  openClusterItems(await context.prepared(), options, work, (key, ...rest) =>
    context.cached(['clusters', context.steps, key], ...rest),
  );

const pairsTask = defineTask('cluster-pairs', (distances: Distances) => allPairs(distances));

/** Every pair's distance, measured once for all the fits and silhouettes that want it. */
export const pairsOf = ({ distances, cached }: ClusterItems, work: Work) =>
  cached('measured pairs', work, (ownWork) =>
    runOne(ownWork, pairsTask, distances, pairCount(distances.count) * pairCost(distances)),
  );

/** The most clusters that the items can form, counted no further than `most`. */
export const roomFor = ({ distances }: ClusterItems, most: number) =>
  hasCoordinates(distances) ? distinctPoints(distances, most) : Math.min(most, distances.count);

export function checkRoom(subject: ClusterItems, k: number): void {
  const room = roomFor(subject, k);
  if (room >= k) return;
  const names = subject.space?.axes.map(({ name }) => name);
  const found = names ? `${counted(room, 'different row')} in ${quotedList(names)}` : counted(room, subject.noun);
  throw new Problem(`${whole(k)} clusters cannot be made from only ${found}. Ask for ${whole(room)} or fewer.`);
}

const labelOf = (table: Table) => table.label ?? suggestLabel(table);

export const hasLabels = ({ table, names }: ClusterItems) => (names ?? labelOf(table)) !== undefined;

/** What to call some items, where they have labels or names. */
export const itemLabels = (
  { table, rows, names }: Pick<ClusterItems, 'table' | 'rows' | 'names'>,
  items: Int32Array,
) =>
  names
    ? Array.from(items, (item) => names[item])
    : rowLabels({ ...table, label: labelOf(table) }, takeCodes(rows, items), 'Row ');

/** Some items' numbers in the file, with 0 for one that is no row. */
export function itemRowNumbers({ table, rows }: ClusterItems, items: Int32Array): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < items.length; i++) numbers.push(rows[items[i]] < 0 ? 0 : table.rowNumbers[rows[items[i]]]);
  return numbers;
}
