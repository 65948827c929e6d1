import type { Running } from '../../core/work';
import { sequence } from '../../numeric/indices';
import type { Neighbours } from '../../numeric/neighbours/graph';
import { exp, log, pow } from '../../numeric/portable';
import { CounterRandom } from '../../numeric/counter-random';
import { randomStream, shuffle } from '../../numeric/random';
import { fuzzyWeights, undirected, weightsOf } from './affinities';
import { axesOf, setPlaces, singleSpace, wholesOf, type LayoutState } from './layout';

// UMAP (McInnes, Healy and Melville, 2018).

const START_SPREAD = 2.5;
/** An edge of this rate has a turn in every epoch. */
const FULL_RATE = 1 << 24;
const LANES = 4;

export interface UmapSettings {
  minDistance: number;
  epochs: number;
  seed: number;
}

/** The a and b with which 1 / (1 + a d^2b) best fits a curve that is 1 up to `minDistance`, and then decays. By Gauss-Newton. */
export function curveFor(minDistance: number): { a: number; b: number } {
  let [a, b] = [1, 1];
  for (let step = 0; step < 20; step++) {
    let [aa, ab, bb, aMiss, bMiss] = [0, 0, 0, 0, 0];
    for (let i = 1; i < 300; i++) {
      const apart = (3 * i) / 299;
      const raised = a * pow(apart, 2 * b);
      const fitted = 1 / (1 + raised);
      const miss = Math.min(1, exp(minDistance - apart)) - fitted;
      // The first parameter is the logarithm of a, which keeps a positive.
      const byA = -raised * fitted * fitted;
      const byB = 2 * log(apart) * byA;
      [aa, ab, bb] = [aa + byA * byA, ab + byA * byB, bb + byB * byB];
      [aMiss, bMiss] = [aMiss + byA * miss, bMiss + byB * miss];
    }
    const determinant = aa * bb - ab * ab;
    a *= exp((bb * aMiss - ab * bMiss) / determinant);
    b += (aa * bMiss - ab * aMiss) / determinant;
  }
  return { a, b };
}

/** Moves the points from `start`, whose scale does not matter. */
export function* umapLayout(
  graph: Neighbours,
  start: Float64Array[],
  { minDistance, epochs, seed }: UmapSettings,
): Running<{ axes: Float64Array[] }> {
  const count = graph.points.length / graph.k;
  const edgesOf = undirected(graph, yield* weightsOf(graph, fuzzyWeights));
  let edgeCount = 0;
  for (let i = 0; i < count; i++) edgesOf(i, () => edgeCount++);
  yield;
  const { kernels, arrays } = singleSpace(2 * (count + LANES), 4 * edgeCount, edgeCount + LANES, edgeCount + LANES);
  const [places] = arrays;
  const [, edges, heads, tails] = arrays.map(wholesOf);
  const [placesAt, edgesAt, headsAt, tailsAt] = arrays.map(({ byteOffset }) => byteOffset);
  const random = new CounterRandom(randomStream(seed));
  // In random order, so that the four edges that move together seldom share a point.
  const slots = shuffle(sequence(edgeCount), random);
  for (let i = 0, filled = 0; i < count; i++) {
    edgesOf(i, (other, given, received) => {
      const at = 4 * slots[filled++];
      edges[at] = i;
      edges[at + 1] = other;
      edges[at + 2] = FULL_RATE * Math.min(1, given + received - given * received);
      edges[at + 3] = random.below(FULL_RATE);
    });
    if (i % 1024 === 0) yield;
  }

  const { a, b } = curveFor(minDistance);
  setPlaces(places, start, START_SPREAD, 1e-3, random);
  for (let iteration = 0; iteration < epochs; iteration++) {
    const state = (): LayoutState => ({ kind: 'layout', iteration, iterations: epochs, axes: axesOf(places, count) });
    yield { share: iteration / epochs, state };
    const due = kernels.dueEdges(edgesAt, edgeCount, headsAt, tailsAt);
    // The kernel reads whole groups, so the first edges and places come round again.
    for (let extra = 0; extra < LANES; extra++) {
      [heads[due + extra], tails[due + extra]] = [heads[extra], tails[extra]];
      places.copyWithin(2 * (count + extra), 2 * extra, 2 * extra + 2);
    }
    kernels.followEdges(placesAt, count, headsAt, tailsAt, due, a, b, 1 - iteration / epochs, random.below(2 ** 31));
  }
  return { axes: axesOf(places, count) };
}
