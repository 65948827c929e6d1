import type { Running } from '../../core/work';
import type { Neighbours } from '../../numeric/neighbours/graph';
import { log, square } from '../../numeric/portable';
import { randomStream } from '../../numeric/random';
import { moments } from '../../numeric/summary';
import { padded } from '../../numeric/tiles';
import { gaussianWeights, undirected, weightsOf } from './affinities';
import { axesOf, setPlaces, singleSpace, wholesOf, type LayoutState } from './layout';

// t-SNE (van der Maaten and Hinton, 2008), with the learning rate of Belkina and others (2019).

export const EARLY_ITERATIONS = 250;
const EXAGGERATION = 12;
const START_SPREAD = 1e-4;
/** The squared angle under which a cell repels as one point. Up to `EXACT_POINTS` none does. */
const OPENING = 0.5;
const EXACT_POINTS = 300;

export interface TsneSettings {
  perplexity: number;
  /** After the early ones. */
  iterations: number;
  seed: number;
}

/** The joint probabilities in the kernels' memory, beside the arrays that the descent needs. */
function* openLayout(graph: Neighbours, perplexity: number) {
  const count = graph.points.length / graph.k;
  const edgesOf = undirected(graph, yield* weightsOf(graph, (own, apart) => gaussianWeights(own, apart, perplexity)));
  const ends = new Int32Array(count + 1);
  for (let i = 0; i < count; i++) {
    let degree = 0;
    edgesOf(i, () => degree++);
    ends[i + 1] = ends[i] + padded(degree);
    if (i % 1024 === 0) yield;
  }
  const [pairs, listed] = [padded(2 * count), count + 4];
  const lengths = [pairs, pairs, pairs, count + 1, ends[count], ends[count], 4 * count, 16 * count];
  const { kernels, arrays } = singleSpace(...lengths, listed, listed, listed, pairs, pairs);
  const [places, , , , , weights] = arrays;
  const [moves, gains] = arrays.slice(-2);
  const [, , , starts, targets, , entries] = arrays.map(wholesOf);
  const [placesAt, pullsAt, pushesAt, startsAt, targetsAt, weightsAt, entriesAt, cellsAt, xsAt, ysAt, massesAt] =
    arrays.map(({ byteOffset }) => byteOffset);
  starts.set(ends);
  for (let i = 0; i < count; i++) {
    let at = starts[i];
    edgesOf(i, (other, given, received) => {
      targets[at] = other;
      // Times the count, which keeps them well within single precision.
      weights[at++] = (given + received) / 2;
    });
    entries[4 * i + 2] = i;
    if (i % 1024 === 0) yield;
  }
  const repel = () =>
    kernels.repel(
      placesAt,
      count,
      entriesAt,
      cellsAt,
      count > EXACT_POINTS ? OPENING : 0,
      xsAt,
      ysAt,
      massesAt,
      pushesAt,
    );
  return {
    count,
    places,
    /** Forgets the momentum and the gains. */
    restart() {
      moves.fill(0);
      gains.fill(1);
    },
    descend: (pushWeight: number) =>
      kernels.stepPlaces(placesAt, count, pullsAt, pushesAt, moves.byteOffset, gains.byteOffset, pushWeight),
    /** Finds the pulls and pushes, and gives the kernel's sum over all pairs. */
    measure() {
      kernels.attract(placesAt, count, startsAt, targetsAt, weightsAt, pullsAt);
      return repel();
    },
    /** The Kullback-Leibler divergence of the map's probabilities from the data's. */
    divergence(kernelSum: number) {
      let sum = 0;
      for (let i = 0; i < count; i++) {
        for (let at = starts[i]; at < starts[i + 1]; at++) {
          const [p, j] = [weights[at] / count, targets[at]];
          const apart = square(places[2 * i] - places[2 * j]) + square(places[2 * i + 1] - places[2 * j + 1]);
          if (p) sum += p * log(p * kernelSum * (1 + apart));
        }
      }
      return Math.max(0, sum);
    },
  };
}

/** Moves the points from `start`, whose scale does not matter. */
export function* tsneLayout(
  graph: Neighbours,
  start: Float64Array[],
  { perplexity, iterations: later, seed }: TsneSettings,
): Running<{ axes: Float64Array[]; divergence: number }> {
  const layout = yield* openLayout(graph, perplexity);
  const { count, places } = layout;
  const random = randomStream(seed);
  const iterations = EARLY_ITERATIONS + later;
  setPlaces(places, start, START_SPREAD, 0.01, random);
  layout.restart();
  for (let iteration = 0; ; iteration++) {
    if (iteration === EARLY_ITERATIONS) {
      // Exaggeration can shrink a group, or a small map, to one place, from where no force would part it.
      const axes = axesOf(places, count);
      setPlaces(places, axes, Math.max(START_SPREAD, moments(axes[0]).sd), 1e-4, random);
      layout.restart();
    }
    const kernelSum = layout.measure();
    const divergence = () => layout.divergence(kernelSum);
    const state = (): LayoutState => ({
      kind: 'layout',
      iteration,
      iterations,
      axes: axesOf(places, count),
      divergence,
    });
    yield { share: iteration / iterations, state };
    if (iteration === iterations) return { axes: axesOf(places, count), divergence: divergence() };
    // The learning rate is the count over the exaggeration, which leaves the pulls as they are held.
    layout.descend(count / kernelSum / (iteration < EARLY_ITERATIONS ? EXAGGERATION : 1));
  }
}
