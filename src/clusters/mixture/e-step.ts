import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { kernelSpace } from '../../numeric/kernels';
import type { Points } from '../distances';
import { whitenerOf, type Mixture } from './components';

const HEIGHT = 128;

/** Sees a block's responsibilities: component c's of row `start + i` is at `c * height + i`. It may change them. */
export type Visit = (shares: Float64Array, height: number, start: number, end: number) => void;

/**
 * Prepares EM's expectation step: a pass over the points, block by block, that gives each row's responsibilities for
 * `k` components.
 */
export function expectationSteps(points: Points, k: number) {
  const width = points.coordinates.length;
  const blocks = blocksOf(points.count, HEIGHT);
  const each = [width, width * width, width * HEIGHT, width, width * width];
  const { kernels, arrays } = kernelSpace(
    blocks.length * width * HEIGHT,
    k * HEIGHT,
    HEIGHT,
    HEIGHT,
    ...Array.from({ length: k }, () => each).flat(),
  );
  const [data, shares, scratch, rests] = arrays.splice(0, 4);
  for (const [j, values] of points.coordinates.entries())
    for (const [start, end] of blocks) data.set(values.subarray(start, end), start * width + j * HEIGHT);
  const parts = Array.from({ length: k }, (_, c) => {
    const [mean, factor, centred, sums, products] = arrays.splice(0, each.length);
    return { mean, factor, centred, sums, products, peak: 0, weight: 0, sharesAt: shares.byteOffset + 8 * c * HEIGHT };
  });

  /** Gives the log likelihood and, if `sums` is set, each component's weighted moments about its mean. */
  return function* ({ shape, components }: Mixture, sums: boolean, visit?: Visit) {
    const isFull = shape === 'full';
    components.forEach((component, c) => {
      const { factor, peak } = whitenerOf(component, shape);
      const part = Object.assign(parts[c], { peak, weight: 0 });
      part.mean.set(component.mean);
      part.factor.set(factor);
      part.sums.fill(0);
      part.products.fill(0);
    });
    let logLikelihood = 0;
    for (const [start, end] of blocks) {
      const block = data.byteOffset + 8 * start * width;
      for (const { mean, factor, peak, centred, sharesAt } of parts)
        kernels.logDensities(
          block,
          width,
          HEIGHT,
          isFull,
          mean.byteOffset,
          factor.byteOffset,
          peak,
          centred.byteOffset,
          sharesAt,
        );
      logLikelihood += kernels.shareOut(
        shares.byteOffset,
        k,
        HEIGHT,
        end - start,
        scratch.byteOffset,
        rests.byteOffset,
      );
      visit?.(shares, HEIGHT, start, end);
      for (const part of sums ? parts : []) {
        const totals = [part.sums.byteOffset, part.products.byteOffset, scratch.byteOffset] as const;
        part.weight += kernels.addMoments(part.centred.byteOffset, width, HEIGHT, isFull, part.sharesAt, ...totals);
      }
      yield undefined;
    }
    return { logLikelihood, moments: parts };
  };
}

/** Writes each row's likeliest component, and the probability of that. */
export const noteLikeliest =
  (labels: Int32Array, certainty: Float64Array): Visit =>
  (shares, height, start, end) => {
    for (let row = start; row < end; row++) {
      let best = row - start;
      for (let at = best + height; at < shares.length; at += height) if (shares[at] > shares[best]) best = at;
      labels[row] = best / height;
      certainty[row] = shares[best];
    }
  };

/** For each component, every point's probability of coming from it. */
export function* memberships(points: Points, mixture: Mixture): Running<Float64Array[]> {
  const columns = mixture.components.map(() => new Float64Array(points.count));
  yield* expectationSteps(points, columns.length)(mixture, false, (shares, height, start, end) =>
    columns.forEach((column, c) => column.set(shares.subarray(c * height, c * height + end - start), start)),
  );
  return columns;
}
