import type { Snapshot } from '../../core/work';
import { kernelSpace } from '../../numeric/kernels';
import type { Random } from '../../numeric/random';
import { mean, moments } from '../../numeric/summary';

// What t-SNE and UMAP share as they move points on a plane.

/** A map after so many of its iterations. */
export interface LayoutState extends Snapshot {
  kind: 'layout';
  iteration: number;
  iterations: number;
  axes: Float64Array[];
  /** t-SNE's loss. It is costly, so it is worked out only on request, and before the next iteration. */
  divergence?: () => number;
}

/** Arrays of these lengths in the kernels' memory, in single precision. */
export function singleSpace(...lengths: number[]) {
  const { kernels, arrays } = kernelSpace(...lengths.map((length) => Math.ceil(length / 2)));
  return {
    kernels,
    arrays: arrays.map(({ buffer, byteOffset }, i) => new Float32Array(buffer, byteOffset, lengths[i])),
  };
}

/** The same memory as whole numbers. */
export const wholesOf = ({ buffer, byteOffset, length }: Float32Array) => new Int32Array(buffer, byteOffset, length);

/** Writes the axes as pairs, scaled so that the first has this standard deviation, with noise of that share of it. */
export function setPlaces(places: Float32Array, axes: Float64Array[], spread: number, noise: number, random: Random) {
  const scale = spread / (moments(axes[0]).sd || 1);
  for (let i = 0; i < axes[0].length; i++)
    for (let k = 0; k < 2; k++)
      places[2 * i + k] = scale * (axes[k]?.[i] ?? 0) + spread * noise * (2 * random.uniform() - 1);
}

/** The first `count` pairs as two centred axes. */
export const axesOf = (places: Float32Array, count: number) =>
  [0, 1].map((k) => {
    const axis = new Float64Array(count).map((_, i) => places[2 * i + k]);
    const centre = mean(axis);
    return axis.map((value) => value - centre);
  });
