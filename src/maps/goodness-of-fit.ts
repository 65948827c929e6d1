import {
  hasCoordinates,
  pairCost,
  pairCount,
  pairIndex,
  distancesFrom,
  type Distances,
  type CondensedDistances,
} from '../clusters/distances';
import { defineTask, runAll, type Running, type Work } from '../core/work';
import { blocksOf } from '../numeric/indices';
import { sumBy } from '../numeric/summary';
import { addMultiple } from '../numeric/vectors';

/** About this many pairs, evenly spaced among all, go into a Shepard diagram. */
const SHEPARD_PAIRS = 1500;
const UNIT_POINTS = 512;

export interface ShepardPair {
  first: number;
  second: number;
  given: number;
  mapped: number;
  /** What `mapped` would ideally be. */
  target: number;
}

export interface MapFit {
  stress: number;
  /** Each point's part of the squared errors. They sum to 1, or are NaN for a perfect map. */
  shares: Float64Array;
  shepard: ShepardPair[];
}

/** What some of the pairs add to the stress. */
interface Errors {
  /** Each point's squared errors. */
  errors: Float64Array;
  /** The sum of squares that they are held against. */
  total: number;
  shepard: ShepardPair[];
}

interface Mapping {
  distances: Distances;
  axes: Float64Array[];
  disparities?: CondensedDistances;
}

/** The errors of the pairs whose first point lies in a range. */
function* errorsFrom(
  [start, end]: readonly [number, number],
  { distances, axes, disparities }: Mapping,
): Running<Errors> {
  const { count } = distances;
  const givenFrom = distancesFrom(distances);
  const targetsFrom = disparities && distancesFrom(disparities);
  const mappedFrom = distancesFrom({ count, coordinates: axes, metric: { kind: 'euclidean' } });
  const errors = new Float64Array(count);
  const shepard: ShepardPair[] = [];
  const spacing = Math.ceil(pairCount(count) / SHEPARD_PAIRS);
  let total = 0;
  for (let first = start; first < Math.min(end, count - 1); first++) {
    const [given, mapped] = [givenFrom(first, first + 1), mappedFrom(first, first + 1)];
    const targets = targetsFrom?.(first, first + 1) ?? given;
    total += addErrors(errors, first, mapped, targets, disparities ? mapped : given);
    const skipped = (spacing - (pairIndex(count, first, first + 1) % spacing)) % spacing;
    for (let second = first + 1 + skipped; second < count; second += spacing)
      shepard.push({ first, second, given: given[second], mapped: mapped[second], target: targets[second] });
    yield;
  }
  return { errors, total, shepard };
}

/** The root of the squared errors over the squared given distances, or with `disparities` Kruskal's stress-1. */
function mapFitOf(parts: readonly Errors[]): MapFit {
  const errors = parts.map((part) => part.errors).reduce((sum, more) => addMultiple(sum, 1, more));
  const total = sumBy(parts, (part) => part.total);
  const shepard = parts.flatMap((part) => part.shepard);
  const twice = errors.reduce((a, b) => a + b);
  const stress = Math.sqrt(twice / 2 / total) || 0;
  return { stress, shares: errors.map((error) => (stress > 1e-7 ? error / twice : NaN)), shepard };
}

/** A map's stress and Shepard diagram, for use inside a task. */
export function* measureMap(mapping: Mapping): Running<MapFit> {
  return mapFitOf([yield* errorsFrom([0, mapping.distances.count], mapping)]);
}

const errorsTask = defineTask('map/errors', errorsFrom);

/** The same from the coordinator, with the ranges of `errorsFrom` shared among the workers. */
export async function measureMapOnPool(mapping: Mapping, work: Work): Promise<MapFit> {
  const { count } = mapping.distances;
  // A matrix would take longer to copy to each worker than to measure.
  const units = blocksOf(count, hasCoordinates(mapping.distances) ? UNIT_POINTS : count);
  const cost = pairCount(count) * (pairCost(mapping.distances) + 6);
  return mapFitOf(await runAll(work, errorsTask, { units, count: units.length, shared: mapping, cost }));
}

/** Charges each error between a point and the later ones to both, and returns the sum of the `reference`'s squares. */
function addErrors(
  errors: Float64Array,
  first: number,
  mapped: Float64Array,
  targets: Float64Array,
  reference: Float64Array,
): number {
  let own = 0;
  let total = 0;
  for (let i = first + 1; i < errors.length; i++) {
    const error = (mapped[i] - targets[i]) * (mapped[i] - targets[i]);
    errors[i] += error;
    own += error;
    total += reference[i] * reference[i];
  }
  errors[first] += own;
  return total;
}
