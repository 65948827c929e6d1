import type { Running } from '../../core/work';
import { sequence, takeNumbers } from '../../numeric/indices';
import { ascendingOrder } from '../../numeric/sort';
import { extent, indexOfMax } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { distancesFrom, type Distances } from '../distances';
import { emptyJoins, hierarchyOf, type Hierarchy } from './tree';

/** The item farthest from the rest starts a splinter group, which others join while they are nearer to it on average. */
function* splinter(members: Int32Array, rows: Float64Array[]): Running<{ diameter: number; hasLeft: Uint8Array }> {
  const within = (i: number) => takeNumbers(rows[members[i]], members);
  const [toAll, toSplinter] = [0, 1].map(() => new Float64Array(members.length));
  let diameter = 0;
  for (let i = 0; i < members.length; i++) {
    const apart = within(i);
    toAll[i] = sumOf(apart);
    diameter = Math.max(diameter, extent(apart)[1]);
    yield;
  }
  const hasLeft = new Uint8Array(members.length);
  if (diameter === 0) return { diameter, hasLeft: hasLeft.fill(1, members.length >> 1) };
  for (let leaver = indexOfMax(toAll), gone = 1; leaver >= 0; gone++) {
    hasLeft[leaver] = 1;
    const apart = within(leaver);
    const others = members.length - gone - 1;
    leaver = -1;
    for (let i = 0, keenest = 0; i < members.length && others > 0; i++) {
      toSplinter[i] += apart[i];
      const keenness = (toAll[i] - toSplinter[i]) / others - toSplinter[i] / gone;
      if (!hasLeft[i] && keenness > keenest) [keenest, leaver] = [keenness, i];
    }
    yield;
  }
  return { diameter, hasLeft };
}

/** DIANA (Kaufman and Rousseeuw, 1990). A split's height is the diameter of the cluster that it parts. */
export function* diana(distances: Distances): Running<Hierarchy> {
  const { count } = distances;
  const distanceFrom = distancesFrom(distances);
  const rows: Float64Array[] = [];
  for (let item = 0; item < count; item++) {
    rows.push(distanceFrom(item).slice());
    yield;
  }
  const joins = emptyJoins(count);
  const waiting = [sequence(count)];
  // Filled from the end, so that a part comes before its whole where their diameters are equal.
  for (let join = count - 2; join >= 0; join--) {
    const members = waiting.shift()!;
    const { diameter, hasLeft } = yield* splinter(members, rows);
    const parts = [0, 1].map((side) => members.filter((_, i) => hasLeft[i] === side));
    [joins.a[join], joins.b[join], joins.heights[join]] = [parts[0][0], parts[1][0], diameter];
    waiting.push(...parts.filter((part) => part.length > 1));
    yield 1 - join / count;
  }
  return hierarchyOf(joins, ascendingOrder(joins.heights));
}
