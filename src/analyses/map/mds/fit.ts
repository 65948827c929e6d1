import {
  hasCoordinates,
  isEuclidean,
  pairCost,
  pairCount,
  takeItems,
  type Distances,
} from '../../../clusters/distances';
import { openSpace, type Space } from '../../../clusters/space';
import { Problem } from '../../../core/problem';
import { counted, whole } from '../../../core/words';
import { defineTask, runOne, type Work } from '../../../core/work';
import { procrustesAligned } from '../../../maps/axes';
import { classicalScaling, type Classical } from '../../../maps/classical';
import { measureMap, measureMapOnPool, type ShepardPair } from '../../../maps/goodness-of-fit';
import { componentsCost } from '../../../maps/pca';
import type { DisparityCurve, Placement } from '../../../maps/place';
import { minimizeStress } from '../../../maps/refine';
import { takeCodes, takeNumbers } from '../../../numeric/indices';
import { sampleIndices } from '../../../numeric/random';
import type { Table } from '../../../table/table';
import { readMatrix } from '../../matrix';
import type { Items } from '../drawing';
import type { FitOptions } from './options';

/** The most points whose pairs each method holds: about 100 MB of them. */
export const MOST_MAP_POINTS = { classical: 5000, metric: 2000, nonmetric: 2000 };
/** Rough nanoseconds a pair, for a whole fit. */
export const PAIR_COST = { classical: 50, metric: 800, nonmetric: 1500 };
/** The fit is given for every number of dimensions up to this. */
const COMPARED = 6;

export interface MapItems extends Items {
  distances: Distances;
  space?: Space;
  notes: string[];
}

async function openWhole(table: Table, options: FitOptions, work: Work): Promise<MapItems> {
  if (options.input === 'columns') {
    const { points, ...open } = await openSpace(table, options, work);
    return { ...open, distances: points };
  }
  const { pairs, ...given } = await readMatrix(table, { ...options, input: options.input }, work);
  if (!pairs.between.some(Boolean))
    throw new Problem('Every distance is 0, so there is nothing to map. Check the table.');
  return { ...given, distances: pairs };
}

/** The items to map and their distances: a sample, past the method's limit. */
export async function openMapItems(table: Table, options: FitOptions, work: Work): Promise<MapItems> {
  const subject = await openWhole(table, options, work);
  const { distances, rows, names, notes } = subject;
  const most = MOST_MAP_POINTS[options.method];
  if (distances.count <= most || (options.method === 'classical' && isEuclidean(distances))) return subject;
  const sample = sampleIndices(distances.count, most, options.seed);
  const note =
    `The map is of a random sample of ${whole(most)} of the ${counted(distances.count, names ? 'item' : 'row')}, ` +
    'the most that this method takes.';
  return {
    ...subject,
    distances: takeItems(distances, sample),
    rows: takeCodes(rows, sample),
    names: names && Array.from(sample, (item) => names[item]),
    notes: [...notes, names ? note : `${note} Adding the coordinates to the table places every row.`],
  };
}

const startTask = defineTask('mds/start', ({ distances, dimensions }: { distances: Distances; dimensions: number }) =>
  classicalScaling(distances, dimensions, Math.max(dimensions, Math.min(COMPARED, distances.count - 1))),
);

/** The classical map, with some axes to spare. */
export function startMap(distances: Distances, { dimensions }: FitOptions, work: Work): Promise<Classical> {
  const cost = isEuclidean(distances)
    ? componentsCost(distances.count, distances.coordinates.length)
    : pairCount(distances.count) * (pairCost(distances) + PAIR_COST.classical);
  return runOne(work, startTask, { distances, dimensions }, cost);
}

/** Tied distances share the mean of their targets. */
function curveOf(shepard: ShepardPair[]): DisparityCurve {
  const tied = new Map<number, number[]>();
  for (const { given, target } of shepard) if (!tied.get(given)?.push(target)) tied.set(given, [target]);
  const sorted = [...tied].sort(([a], [b]) => a - b);
  return {
    given: sorted.map(([given]) => given),
    target: sorted.map(([, targets]) => targets.reduce((a, b) => a + b) / targets.length),
  };
}

interface Unit extends Pick<FitOptions, 'maxIterations'> {
  method: Exclude<FitOptions['method'], 'classical'>;
  distances: Distances;
  start: Float64Array[];
}

const finishTask = defineTask('mds/finish', function* ({ distances, start, method, maxIterations }: Unit) {
  const { disparities, ...refined } = yield* minimizeStress(distances, start, { method, maxIterations });
  return { ...(yield* measureMap({ distances, axes: refined.axes, disparities })), refined };
});

/** Refines a start as the method asks and measures its stress, on a sample where there are more than `most` points. */
export async function finishMap(all: Distances, axes: Float64Array[], options: FitOptions, most: number, work: Work) {
  const { method, maxIterations, seed } = options;
  const measured = sampleIndices(all.count, most, seed);
  const distances = measured.length < all.count ? takeItems(all, measured) : all;
  const start = axes.map((axis) => takeNumbers(axis, measured));
  if (method === 'classical')
    return { measured, ...(await measureMapOnPool({ distances, axes: start }, work)), refined: undefined };
  const cost = pairCount(measured.length) * (pairCost(all) + PAIR_COST[method]);
  return { measured, ...(await runOne(work, finishTask, { distances, start, method, maxIterations }, cost)) };
}

/** The map, and how further rows would be placed on it. */
export async function fitMap(distances: Distances, start: Classical, options: FitOptions, work: Work) {
  const first = start.axes.slice(0, options.dimensions);
  const finished = await finishMap(distances, first, options, MOST_MAP_POINTS[options.method], work);
  const refined = finished.refined?.axes;
  const axes = refined && options.align ? procrustesAligned(first, refined) : (refined ?? first);
  const curve = options.method === 'nonmetric' ? curveOf(finished.shepard) : undefined;
  const placement: Placement | undefined =
    refined && hasCoordinates(distances) ? { by: 'stress', anchors: distances, axes, curve } : start.placement;
  return { ...finished, axes, placement };
}
