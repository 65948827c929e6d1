import { squaresWithin, type SampleMoments } from '../../../numeric/inference/t-tests';
import { log, square } from '../../../numeric/portable';
import { sumBy } from '../../../numeric/summary';

/** A class's values at a node, and its weight there. */
export interface ClassMoments extends SampleMoments {
  weight: number;
}

function merged(groups: readonly ClassMoments[]): ClassMoments {
  const count = sumBy(groups, (group) => group.count);
  const mean = groups[0].mean + sumBy(groups, (group) => group.count * (group.mean - groups[0].mean)) / count;
  const squares = sumBy(groups, (group) => squaresWithin(group) + group.count * square(group.mean - mean));
  return { count, mean, sd: count > 1 ? Math.sqrt(squares / (count - 1)) : 0, weight: sumBy(groups, (g) => g.weight) };
}

/**
 * Merges the classes into two by two-means on their means, started from the two most extreme. If all means are equal,
 * the largest class stands against the rest.
 */
export function superclasses(classes: readonly ClassMoments[]): [ClassMoments, ClassMoments] {
  const sorted = classes.toSorted((a, b) => a.mean - b.mean || b.count - a.count);
  let border = (sorted[0].mean + sorted.at(-1)!.mean) / 2;
  let size = 0;
  for (let round = 0; round < classes.length; round++) {
    const below = sorted.findIndex(({ mean }) => mean > border);
    if (below === size) break;
    size = Math.max(1, below);
    const centres = [sorted.slice(0, size), sorted.slice(size)].map((part) => sumBy(part, (g) => g.mean) / part.length);
    border = (centres[0] + centres[1]) / 2;
  }
  return [merged(sorted.slice(0, size)), merged(sorted.slice(size))];
}

/** Differences under this are ties, in values that run from 0 to 1. */
const TIE_TOLERANCE = 1e-9;

/**
 * Quadratic discriminant analysis. Where the two groups' weighted normal densities cross: of two such points, the one
 * nearer the first group's mean. Where they never cross it is NaN.
 */
export function quadraticCut(low: ClassMoments, high: ClassMoments): number {
  const apart = high.mean - low.mean;
  // As a density narrows to a spike, the crossing closes in on it.
  if (low.sd < TIE_TOLERANCE || high.sd < TIE_TOLERANCE) {
    if (low.sd < TIE_TOLERANCE && high.sd < TIE_TOLERANCE) return NaN;
    return low.sd < TIE_TOLERANCE ? low.mean + TIE_TOLERANCE : high.mean - TIE_TOLERANCE;
  }
  // Measured from the low mean, the crossings solve a x² + b x + c = 0.
  const [lowVariance, highVariance] = [low.sd * low.sd, high.sd * high.sd];
  const a = lowVariance - highVariance;
  const b = -2 * apart * lowVariance;
  const c = lowVariance * (apart * apart + 2 * highVariance * log((low.weight * high.sd) / (high.weight * low.sd)));
  // This form gives the smaller root, and holds as a nears 0.
  return low.mean + (2 * c) / (Math.sqrt(b * b - 4 * a * c) - b);
}
