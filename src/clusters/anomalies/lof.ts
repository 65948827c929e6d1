import { counted, whole } from '../../core/words';
import type { Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { blocksOf, sequence, takeNumbers } from '../../numeric/indices';
import {
  approximationNotes,
  checkGraphSize,
  graphCost,
  neighbourGraph,
  neighboursOf,
  type NeighbourIndex,
  type Neighbours,
} from '../../numeric/neighbours/graph';
import { square } from '../../numeric/portable';
import { indexOfMax, sumBy } from '../../numeric/summary';
import { withoutCopies } from '../copies';
import { takeItems, type Points } from '../distances';
import type { SpaceAxis } from '../space';
import type { Detector } from './detector';
import { featureValues, standardFeatures, unseenCounts, type Feature } from './dummies';

// The local outlier factor of Breunig, Kriegel, Ng and Sander (2000). Copies of a row are held as one weighted point.

/** Distances that agree to this share are tied. */
const TIE_TOLERANCE = 1e-9;
const BLOCK = 65_536;

/** More points are fetched than are asked for, since all that tie with the last are neighbours too. */
const fetchedFor = (k: number) => 2 * k + 8;

interface Model {
  axes: SpaceAxis[];
  features: Feature[];
  k: number;
  index: NeighbourIndex;
  /** The different points. The other arrays run alongside them. */
  distinct: Points;
  copies: Int32Array;
  kDistances: Float64Array;
  /** The mean reachability distance: one over the local density. */
  meanReaches: Float64Array;
  factors: Float64Array;
}

/**
 * The k-distance of point `i`, which has `twins` copies besides itself, and where its neighbours end. With k twins the
 * distance would be 0 and the density infinite, so the nearest different point always counts.
 */
function neighbourhoodOf({ k, copies }: Pick<Model, 'k' | 'copies'>, found: Neighbours, i: number, twins: number) {
  const { points, distances } = found;
  const last = (i + 1) * found.k;
  let [end, count] = [i * found.k, twins];
  do count += copies[points[end++]];
  while (count < k && end < last);
  const kDistance = distances[end - 1];
  while (end < last && distances[end] <= kDistance * (1 + TIE_TOLERANCE)) end++;
  return { kDistance, end };
}

/** The mean over a point's neighbours, its twins among them, of a value that each has. */
function neighbourMean(
  model: Pick<Model, 'k' | 'copies'>,
  found: Neighbours,
  i: number,
  twins: number,
  valueOf: (point: number, distance: number) => number,
) {
  const { end } = neighbourhoodOf(model, found, i, twins);
  let [sum, count] = [twins && twins * valueOf(i, 0), twins];
  for (let at = i * found.k; at < end; at++) {
    const point = found.points[at];
    sum += model.copies[point] * valueOf(point, found.distances[at]);
    count += model.copies[point];
  }
  return sum / count;
}

/** Two levels are as far apart as two rows are, on average, in a standardized number. */
const featuresOf = (points: Points, axes: SpaceAxis[], standardize: boolean) =>
  standardFeatures(points, axes).map((feature) =>
    feature.level !== undefined
      ? { ...feature, centre: 0, scale: 1 }
      : { ...feature, scale: standardize ? feature.scale : 1 / axes[feature.column].scale },
  );

async function score(model: Model, points: Points, work: Work) {
  const { kDistances, meanReaches } = model;
  const scores = new Float64Array(points.count);
  const blocks = blocksOf(points.count, BLOCK);
  const parts = work.split(blocks.map(() => 1));
  for (const [block, [start, end]] of blocks.entries()) {
    const some = takeItems(points, sequence(end - start, start));
    const found = await neighboursOf(model.index, featureValues(some, model.features), parts[block]);
    const unseen = unseenCounts(some, model.axes);
    for (let i = 0; i < some.count; i++) {
      const isKnown = found.distances[i * found.k] === 0 && !unseen[i];
      // An unseen level has a dummy of its own, which no known point shares.
      const reachOf = (point: number, apart: number) =>
        Math.max(kDistances[point], Math.sqrt(apart * apart + unseen[i]));
      scores[start + i] = isKnown
        ? model.factors[found.points[i * found.k]]
        : neighbourMean(model, found, i, 0, reachOf) * neighbourMean(model, found, i, 0, (to) => 1 / meanReaches[to]);
    }
  }
  return scores;
}

export const localOutlierFactor: Detector<Model> = {
  makesDummies: true,
  cost({ rows, width }, { neighbours }) {
    checkGraphSize('The local outlier factor', rows, fetchedFor(neighbours));
    return graphCost(rows, width, fetchedFor(neighbours));
  },
  async fit(points, axes, { neighbours, standardize }, work) {
    const [merging, searching] = work.split([1, 20]);
    const features = featuresOf(points, axes, standardize);
    const merged = await withoutCopies({ ...points, coordinates: featureValues(points, features) }, merging);
    const [distinct, placeOf] = [takeItems(points, merged.firsts), merged.placeOf];
    // With every other row for a neighbour, the furthest row would have the least factor.
    const k = Math.min(neighbours, Math.floor(points.count / 2));
    const { index, graph } = await neighbourGraph(merged.distinct.coordinates, fetchedFor(k), searching);
    const counts = { k, copies: sizesOf(placeOf, distinct.count) };
    const forEach = async (valueOf: (i: number, twins: number) => number) => {
      await work.pause();
      return Float64Array.from(counts.copies, (copies, i) => valueOf(i, copies - 1));
    };
    const kDistances = await forEach((i, twins) => neighbourhoodOf(counts, graph, i, twins).kDistance);
    const meanReaches = await forEach((i, twins) =>
      neighbourMean(counts, graph, i, twins, (point, apart) => Math.max(kDistances[point], apart)),
    );
    const factors = await forEach(
      (i, twins) => meanReaches[i] * neighbourMean(counts, graph, i, twins, (point) => 1 / meanReaches[point]),
    );
    const fewer = `With ${counted(points.count, 'row')}, each is compared with ${counted(k, 'neighbour')}, not ${whole(neighbours)}.`;
    return {
      model: { ...counts, axes, features, index, distinct, kDistances, meanReaches, factors },
      scores: takeNumbers(factors, placeOf),
      notes: [...(k < neighbours ? [fewer] : []), ...approximationNotes(index)],
    };
  },
  score,
  /** Each column's part of the squared distances to the neighbours, and their mean or commonest level. */
  async explain(model, points, work) {
    const { axes, features, distinct } = model;
    const all = await neighboursOf(model.index, featureValues(points, features), work);
    return Array.from({ length: points.count }, (_, i) => {
      const [first, end] = [i * all.k + Number(all.distances[i * all.k] === 0), (i + 1) * all.k];
      const found = {
        k: end - first,
        points: all.points.slice(first, end),
        distances: all.distances.slice(first, end),
      };
      const meanOf = (j: number, valueOf: (coordinate: number) => number) =>
        neighbourMean(model, found, 0, 0, (point) => valueOf(distinct.coordinates[j][point]));
      const weights = axes.map(({ levels }, j) => {
        const own = points.coordinates[j][i];
        if (levels) return meanOf(j, (code) => 2 * Number(code !== own));
        const used = features.filter(({ column }) => column === j);
        return sumBy(used, ({ scale }) => meanOf(j, (value) => square((value - own) / scale)));
      });
      const expected = axes.map(({ levels }, j) =>
        levels ? indexOfMax(levels.map((__, level) => meanOf(j, (code) => Number(code === level)))) : meanOf(j, Number),
      );
      return { weights, expected };
    });
  },
};
