import { padded } from '../../numeric/tiles';

/** One score serves for a number, and for two classes: the log odds of the first. */
export const scoresFor = (classes: number) => (classes > 2 ? classes : 1);

/**
 * A layer's place among the parameters. Its weights have a row for each input and a column for each unit, padded with
 * zeros to a whole number of SIMD lanes.
 */
export interface Layer {
  inputs: number;
  units: number;
  weights: number;
  biases: number;
}

/** `sizes` runs from the inputs to the scores. All the weights come first, because only they are penalized. */
export function networkShapeOf(sizes: readonly number[]) {
  let length = 0;
  const take = (count: number) => (length += count) - count;
  const starts = sizes.slice(1).map((units, i) => take(padded(sizes[i]) * padded(units)));
  const weightsLength = length;
  const layers = starts.map((weights, i): Layer => {
    const [inputs, units] = [sizes[i], sizes[i + 1]];
    return { inputs, units, weights, biases: take(padded(units)) };
  });
  return { layers, weightsLength, length };
}

export const weightAt = ({ weights, units }: Layer, input: number, unit: number) =>
  weights + input * padded(units) + unit;

/** Weights and biases, without the padding. */
export const parameterCount = (sizes: readonly number[]) =>
  sizes.slice(1).reduce((count, units, i) => count + (sizes[i] + 1) * units, 0);

/** Rough nanoseconds to pass one row forward. Learning from it takes three times as long. */
export const rowCost = (sizes: readonly number[]) => 30 + networkShapeOf(sizes).length / 15;
