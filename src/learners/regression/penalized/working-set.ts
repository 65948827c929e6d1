import type { Work } from '../../../core/work';
import type { Penalty } from '../../../numeric/coordinate-descent';
import { newtonMinimize, type Minimum } from '../newton';
import { coefficientIndices, type PenalizableLoss } from './losses';

/** So many columns join a working set at a time, or as many as it has. */
export const FEW_COLUMNS = 100;
/** A column whose gradient is this share of its penalty may well exceed it once the others have moved. */
const NEARLY = 0.8;

/** `near` covers the `coordinates`, where those are not all. */
export type Found = Pick<Minimum, 'point' | 'loss' | 'outcome' | 'near'> & { coordinates?: number[] };

/**
 * The lasso's minimum on many columns, most of which stay at zero. It is found on a working set, of those that are in
 * use or have the steepest gradients, which grows until no other column violates the KKT conditions (Tibshirani and
 * others 2012).
 */
export async function minimizeOnWorkingSet(
  losses: PenalizableLoss,
  from: Float64Array,
  { penalty, tolerance }: { penalty: Penalty; tolerance: number },
  work: Work,
): Promise<Found> {
  const { width } = losses;
  const point = from.slice();
  const working = new Set<number>();
  point.forEach((x, j) => (x !== 0 || penalty.absolute[j] === 0) && working.add(j % width));
  for (let found: Found | undefined; ;) {
    const pulls = new Float64Array(width);
    (await losses.slopeAt(point, work)).gradient.forEach((slope, j) => {
      if (!working.has(j % width)) pulls[j % width] = Math.max(pulls[j % width], Math.abs(slope) / penalty.absolute[j]);
    });
    if (found && !pulls.some((pull) => pull > 1)) return { ...found, point };
    const joining = [...pulls.keys()].filter((j) => pulls[j] > NEARLY).sort((a, b) => pulls[b] - pulls[a]);
    for (const j of joining.slice(0, Math.max(FEW_COLUMNS, working.size))) working.add(j);

    const columns = [...working].sort((a, b) => a - b);
    const coordinates = coefficientIndices(columns, width, point.length);
    const pick = (values: Float64Array) => Float64Array.from(coordinates, (j) => values[j]);
    const search = { penalty: { absolute: pick(penalty.absolute), squared: pick(penalty.squared) }, tolerance };
    found = { ...(await newtonMinimize(losses.objectiveOn(columns), pick(point), search, work)), coordinates };
    for (const [at, j] of coordinates.entries()) point[j] = found.point[at];
  }
}
