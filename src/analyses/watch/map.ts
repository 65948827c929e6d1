import { hasCoordinates, pairCount, takeItems, type Distances } from '../../clusters/distances';
import { distinctPoints } from '../../clusters/partition';
import { counted } from '../../core/words';
import { defineTask, recorded, runOne, type Work } from '../../core/work';
import { procrustesAligned, flipped } from '../../maps/axes';
import type { LbfgsState } from '../../maps/lbfgs';
import { measureMap } from '../../maps/goodness-of-fit';
import { minimizeStress } from '../../maps/refine';
import { takeCodes } from '../../numeric/indices';
import { square } from '../../numeric/portable';
import { randomStream } from '../../numeric/random';
import { mean, moments } from '../../numeric/summary';
import { numberColumn, takeColumn } from '../../table/column';
import { asCategory } from '../../table/levels';
import type { Table } from '../../table/table';
import { suggestColumns } from '../choose';
import { openMapItems, PAIR_COST, startMap } from '../map/mds/fit';
import { chooseClasses } from './choose';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import {
  classColumn,
  pointClassesOf,
  lacking,
  rangeOf,
  rowsToWatch,
  sampleNotes,
  squared,
  thinnedSteps,
  type WatchedPoints,
} from './stage';

const spreadOf = (axes: Float64Array[]) => Math.sqrt(axes.reduce((sum, axis) => sum + square(moments(axis).sd), 0));

type Unit = { distances: Distances; classical: Float64Array[]; maxIterations: number } & Pick<
  WatchOptions,
  'method' | 'start' | 'seed'
>;

const refineTask = defineTask(
  'watch/map',
  function* ({ distances, classical, maxIterations, method, start, seed }: Unit) {
    const [random, side] = [randomStream(seed), 2 * spreadOf(classical)];
    const first =
      start === 'random' ? classical.map((axis) => axis.map(() => side * (random.uniform() - 0.5))) : classical;
    const states: LbfgsState[] = [];
    const { disparities, ...fit } = yield* recorded(
      'descent',
      minimizeStress(distances, first, { method, maxIterations }),
      states,
    );
    const { stress } = yield* measureMap({ distances, axes: fit.axes, disparities });
    return { ...fit, axes: procrustesAligned(classical, fit.axes), stress, states };
  },
);

async function recordOn(distances: Distances, options: WatchOptions, work: Work) {
  const { method, start, seed } = options;
  const ordinary = ORDINARY.mds(options);
  const { maxIterations, flip } = ordinary;
  const [starting, fitting] = work.split([1, 10]);
  const classical = (await startMap(distances, ordinary, starting)).axes.slice(0, 2);
  const cost = pairCount(distances.count) * PAIR_COST[method];
  const unit = { distances, classical, maxIterations, method, start, seed };
  const { stress, states, ...fit } = await runOne(fitting, refineTask, unit, cost);
  const axes = flipped(fit.axes, flip);
  const unpack = ({ at }: LbfgsState) =>
    flipped(
      [0, 1].map((j) => at.filter((_, i) => i % 2 === j)),
      flip,
    );
  // The descent works in units of its own.
  const scale = spreadOf(axes) / spreadOf(unpack(states.at(-1)!));
  const iterations = thinnedSteps(states.length).map((iteration) => ({
    iteration,
    stress: Math.sqrt(states[iteration].loss),
    axes: unpack(states[iteration]).map((axis) => {
      const centre = mean(axis);
      return axis.map((value) => (value - centre) * scale);
    }),
  }));
  // A point that overshoots in between may leave the picture for a moment.
  const reach = (j: number) =>
    rangeOf([{ axes }, iterations[0], iterations.at(-1)!].flatMap((frame) => [...frame.axes[j]]));
  return {
    x: numberColumn('Dimension 1', axes[0]),
    y: numberColumn('Dimension 2', axes[1]),
    ranges: squared([reach(0), reach(1)]),
    outcome: { points: Array.from(axes[0], (x, i) => [x, axes[1][i]]), stress, iterations: fit.iterations },
    film: { iterations, stress, converged: fit.converged },
  };
}

const LEAST_POINTS = 3;

/** Maps the distances between painted points, which should give them back, turned. */
export async function recordPaintedMap(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const coordinates = [stage.x.values, stage.y.values];
  const points = { count: stage.rowNumbers.length, coordinates, metric: { kind: 'euclidean' as const } };
  if (distinctPoints(points, LEAST_POINTS) < LEAST_POINTS)
    throw lacking(stage, `at least ${counted(LEAST_POINTS, 'different point')}`);
  return recordOn(points, options, work);
}

/** Classes that were also measured would part by themselves, and seem to have been found. */
export const columnsBeside = (table: Table, classes?: string) =>
  suggestColumns({ ...table, columns: table.columns.filter(({ name }) => name !== classes) }, 'A map');

/** Unlike the other algorithms, a map is not given a plane: it takes any number of columns, or a matrix. */
export async function recordTableMap(table: Table, options: WatchOptions, work: Work) {
  const { input, from } = options;
  const isMeasured = input === 'columns';
  const classes =
    input === 'rankings' ? undefined : (options.classes ?? (isMeasured ? chooseClasses(table) : undefined));
  const known = classes === undefined ? undefined : classColumn(table, classes);
  const own = () => (isMeasured ? (options.columns ?? columnsBeside(table, classes)) : undefined);
  // The columns of an analysis, or the lack of any, mean here what they mean there.
  const asked = { ...ORDINARY.mds(options), columns: from === undefined ? own() : options.columns };
  const [opening, fitting] = work.split([1, 1]);
  const subject = await openMapItems(table, asked, opening);
  const { count } = subject.distances;
  if (count < LEAST_POINTS) throw lacking({ isPainted: false }, `at least ${counted(LEAST_POINTS, 'point')}`);
  const items = rowsToWatch(count, options);
  const rows = takeCodes(subject.rows, items);
  const distances = takeItems(subject.distances, items);
  const isSpread = hasCoordinates(distances) ? distinctPoints(distances, 2) > 1 : distances.between.some(Boolean);
  if (!isSpread) throw lacking({ isPainted: false }, 'points that differ');
  return {
    ...(await recordOn(distances, options, fitting)),
    classes: known && rows.every((row) => row >= 0) ? pointClassesOf(asCategory(takeColumn(known, rows))) : undefined,
    names: subject.names && Array.from(items, (item) => subject.names![item]),
    measured: subject.space?.axes.map(({ name }) => name),
    rowNumbers: rows.map((row) => table.rowNumbers[row] ?? 0),
    isPainted: false,
    isSampled: items.length < count,
    notes: [...subject.notes, ...sampleNotes(items.length, count, subject.names ? 'item' : 'row')],
  };
}
