import type { Training } from '../../table/frame';
import { levelCounts } from '../../table/levels';
import { automaticRate } from './optimizers';
import type { NetworkOptions, NetworkSettings } from './options';

const USUAL_L2 = 0.01;
/** A class with less than this share of the weight is rare. */
const RARE = 0.2;

/**
 * What a class can take off the mean loss shrinks with its share, so the usual penalty would outweigh a rare one. Under
 * one over the rows, the penalty would leave a few stray rows free to be memorized.
 */
export function automaticL2({ target, classWeights, rowCount }: Training): number {
  if (target.type === 'number') return USUAL_L2;
  const totals = Array.from(levelCounts(target), (count, code) => count * (classWeights?.[code] ?? 1));
  const rarest = Math.min(...totals.filter((total) => total > 0)) / totals.reduce((sum, total) => sum + total);
  return Number(Math.min(USUAL_L2, Math.max((USUAL_L2 * rarest) / RARE, 1 / rowCount)).toPrecision(2));
}

/** The options, with what they leave open chosen for these rows. */
export const networkSettingsFor = (options: NetworkOptions, training: Training): NetworkSettings => ({
  ...options,
  learningRate: options.learningRate ?? automaticRate(options, training.rowCount),
  l2: options.l2 ?? automaticL2(training),
});
