import { dbscanCost, dbscanTask } from '../../clusters/density/dbscan';
import { takeItems, type Points } from '../../clusters/distances';
import { fitKmeans, kmeansCost } from '../../clusters/kmeans';
import { givenCentres } from '../../clusters/kmeans/centres';
import type { LloydState } from '../../clusters/kmeans/lloyd';
import { kmeansRunner, type KmeansSettings } from '../../clusters/kmeans/starts';
import { emRunner, fitMixture, mixtureCost, type EmState, type MixtureSettings } from '../../clusters/mixture';
import { distinctPoints, renumber } from '../../clusters/partition';
import { openSpace } from '../../clusters/space';
import { treePlan, treeTask } from '../../clusters/tree';
import { cutTree } from '../../clusters/tree/tree';
import { own } from '../../core/records';
import { counted } from '../../core/words';
import { defineTask, recorded, runOne, type Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { square } from '../../numeric/portable';
import { randomStream, shuffle } from '../../numeric/random';
import { sumOf } from '../../numeric/vectors';
import { scatterIn, unconvergedNotes } from '../cluster/method';
import { mixtureSettingsFor } from '../cluster/mixture';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import { lacking, squared, thinnedSteps, type Position, type WatchedPoints } from './stage';

/** DBSCAN's own choice would change with every stroke of the brush. */
const PAINTED_RADIUS = 0.6;

/** The stage's points where distances are measured, and ranges in which a distance is equally long both ways. */
async function measure(stage: WatchedPoints, least: number, { standardize }: WatchOptions, work: Work) {
  const { x, y, rowNumbers, isPainted, ranges } = stage;
  const raw: Points = { count: rowNumbers.length, coordinates: [x.values, y.values], metric: { kind: 'euclidean' } };
  const needed = Math.max(2, least);
  if (distinctPoints(raw, needed) < needed) throw lacking(stage, `at least ${counted(needed, 'different point')}`);
  const { space, points } = await openSpace(
    { columns: [x, y], rowNumbers },
    { standardize: standardize && !isPainted },
    work,
  );
  const scales = space.axes.map(({ scale }) => scale);
  const placeOf = (at: ArrayLike<number>) =>
    space.axes.map(({ centre, scale }, j) => centre + scale * at[j]) as Position;
  return { space, points, scales, placeOf, ranges: squared(ranges, scales) };
}

/** Clusters are numbered from 1 in a result, with 0 for noise. */
const numbered = (labels: Int32Array) => Array.from(labels, (label) => label + 1);

const randomCentres = (points: Points, { k, seed }: WatchOptions) =>
  takeItems(points, shuffle(sequence(points.count), randomStream(seed), k).subarray(0, k));

const lloydTask = defineTask('watch/lloyd', function* (unit: KmeansSettings & { points: Points }) {
  const states: LloydState[] = [];
  return { fit: yield* recorded('lloyd', kmeansRunner(unit.points, unit)(0), states), states };
});

/** The analysis's best run, with its clusters in the analysis's order, so that they keep their colours. */
async function bestKmeans(points: Points, settings: Omit<KmeansSettings, 'init'>, starts: number, work: Work) {
  const { labels, start } = await fitKmeans(points, { ...settings, init: 'kmeans++' }, starts, work);
  const init = takeItems(start, Int32Array.from(renumber(labels)));
  return { init, labels, ...(await scatterIn(points, { labels, k: settings.k }, work)) };
}

const centresOf = ({ count, coordinates }: Points) =>
  Array.from({ length: count }, (_, c) => coordinates.map((values) => values[c]));

export async function recordKmeans(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const { k, centers = [] } = options;
  const { space, points, placeOf, ranges } = await measure(stage, k, options, work);
  // Centres that were dragged on other columns, or for another k, no longer apply.
  const isOnStage = (centre: Record<string, number>) =>
    space.axes.every(({ name }, j) => own(centre, name)! >= ranges[j][0] && own(centre, name)! <= ranges[j][1]);
  const isGiven = centers.length === k && centers.every(isOnStage);
  const { maxIterations, tolerance, seed, starts } = ORDINARY.kmeans(options);
  const settings = { k, maxIterations, tolerance, seed };
  const best = !isGiven && options.start === 'usual' ? await bestKmeans(points, settings, starts, work) : undefined;
  const init = isGiven ? givenCentres(space, centers) : (best?.init ?? randomCentres(points, options));
  // A run that no analysis has to match goes on until no point moves.
  const unit = { points, ...settings, init, tolerance: options.start === 'usual' ? tolerance : 0 };
  const { fit, states } = await runOne(work, lloydTask, unit, kmeansCost(points, k));

  const start = centresOf(init);
  const squares = (labels: Int32Array, means: ArrayLike<number>[]) =>
    sumOf(points.coordinates.map((values, j) => sumOf(values.map((value, i) => square(value - means[labels[i]][j])))));
  const iterations = states.map(({ labels, means, refilled }, at) => ({
    labels,
    refilled,
    centres: means.map(placeOf),
    assigned: squares(labels, states[at - 1]?.means ?? start),
    moved: squares(labels, means),
  }));
  const transferred = best?.labels.some((label, point) => label !== fit.labels[point])
    ? { labels: best.labels, centres: centresOf(best.centres).map(placeOf), squares: best.totalWithin }
    : undefined;
  const { labels, squares: totalWithinSS } = transferred ?? { labels: fit.labels, squares: fit.inertia };
  return {
    ranges,
    startsAsGiven: isGiven,
    notes: unconvergedNotes(fit),
    outcome: { clusters: numbered(labels), totalWithinSS, iterations: fit.iterations },
    film: { start: start.map(placeOf), iterations, transferred },
  };
}

const emTask = defineTask(
  'watch/em',
  function* (unit: MixtureSettings & { points: Points; start: number; init?: Points }) {
    const run = emRunner(unit, unit.init && { init: unit.init, maxIterations: 1 });
    const states: EmState[] = [];
    return { fit: yield* recorded('em', run(unit.start), states), states };
  },
);

export async function recordMixture(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const { k } = options;
  const { points, placeOf, scales, ranges } = await measure(stage, k, options, work);
  const settings = mixtureSettingsFor(points, ORDINARY.mixture(options));
  const init = options.start === 'random' ? randomCentres(points, options) : undefined;
  const start = init || settings.starts === 1 ? 0 : (await fitMixture(points, settings, work)).start;
  const unit = { points, ...settings, start, init };
  const { fit, states } = await runOne(work, emTask, unit, mixtureCost(points, settings));
  const [across, up] = scales;
  const iterations = thinnedSteps(states.length).map((at) => {
    const { components, labels, certainty, logLikelihood } = states[at];
    const ellipses = components.map(({ mean, covariance: [xx, , xy, yy] }) => {
      const [x, y] = placeOf(mean);
      return { x, y, xx: xx * across * across, xy: xy * across * up, yy: yy * up * up };
    });
    return { iteration: at + 1, labels, certainty, logLikelihood, ellipses };
  });
  const flat = 'A cluster has no spread in some direction, so the likelihood flatters this fit. Try fewer clusters.';
  return {
    ranges,
    notes: fit.hasFlatComponent ? [flat] : [],
    outcome: { clusters: numbered(fit.labels), logLikelihood: fit.logLikelihood, iterations: fit.iterations },
    film: { iterations, converged: fit.converged },
  };
}

export async function recordHierarchical(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const { k, linkage } = options;
  const { points: distances, ranges } = await measure(stage, k, options, work);
  const tree = await runOne(work, treeTask, { distances, linkage }, treePlan(distances, linkage).cost);
  const labels = cutTree(tree, k);
  return { ranges, outcome: { clusters: numbered(labels), heights: [...tree.heights] }, film: { tree, labels } };
}

export async function recordDbscan(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const { minPoints } = options;
  const { points: distances, scales, ranges } = await measure(stage, minPoints, options, work);
  const unit = {
    distances,
    minPoints,
    eps: options.eps ?? (stage.isPainted ? PAINTED_RADIUS : undefined),
    keepsJoins: true,
  };
  const { labels, k, isCore, eps, joins } = await runOne(work, dbscanTask, unit, dbscanCost(distances, minPoints));
  return {
    ranges,
    outcome: { clusters: numbered(labels), k, eps },
    film: { labels, k, isCore, eps, radius: eps * scales[0], joins: joins! },
  };
}
