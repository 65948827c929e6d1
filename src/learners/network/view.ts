import type { Snapshot } from '../../core/work';
import { sequence } from '../../numeric/indices';
import type { NetworkModel } from './predict';
import { networkShapeOf, weightAt } from './shape';

/** The loss on one set of rows after each of these epochs: RMSE for a number, and otherwise log loss. */
export interface LossCurve {
  rows: 'training' | 'stopping' | 'test';
  epochs: number[];
  losses: number[];
}

/** A layer's strongest units, and the weights between them and those of the layer before. */
export interface ShownLayer {
  size: number;
  units: number[];
  /** By unit, then by the unit it comes from. */
  weights: number[][];
}

/** A network's view, and its snapshot while it learns. */
export interface NetworkView extends Snapshot {
  kind: 'network';
  planned: number;
  curves: LossCurve[];
  /** From the inputs to the scores. */
  layers: ShownLayer[];
  /** Of the units shown in the first and the last layer. */
  inputNames: string[];
  scoreNames: string[];
  isNumber: boolean;
  isWeighted: boolean;
  /** How many test rows are scored, if only a sample is. */
  sampled?: number;
}

const MOST_SHOWN = 12;

/** Thins the network to what a diagram can hold. A unit's strength is the length of its weights in, times out. */
export function shownLayers({ sizes, parameters }: NetworkModel): ShownLayer[] {
  const { layers } = networkShapeOf(sizes);
  const sums = (edge: number) => sizes.map((size, i) => new Float64Array(size).fill(Number(i === edge)));
  const [arriving, leaving] = [sums(0), sums(layers.length)];
  layers.forEach((layer, i) => {
    for (let input = 0; input < layer.inputs; input++)
      for (let unit = 0; unit < layer.units; unit++) {
        const weight = parameters[weightAt(layer, input, unit)];
        leaving[i][input] += weight * weight;
        arriving[i + 1][unit] += weight * weight;
      }
  });
  const shown = sizes.map((size, i) => {
    const strengths = arriving[i].map((sum, unit) => sum * leaving[i][unit]);
    const strongest = sequence(size).sort((a, b) => strengths[b] - strengths[a] || a - b);
    // In their own order, they keep their places from one snapshot to the next.
    return Array.from(strongest.slice(0, MOST_SHOWN).sort());
  });
  return shown.map((units, i) => ({
    size: sizes[i],
    units,
    weights: units.map((unit) => (shown[i - 1] ?? []).map((input) => parameters[weightAt(layers[i - 1], input, unit)])),
  }));
}
