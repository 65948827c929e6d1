import { exp, log } from '../numeric/portable';
import { mean } from '../numeric/summary';
import { SCALES, stretch } from '../table/expression/scales';
import { mapNumbers, zipNumbers } from '../table/expression/value';

/** What takes a fitted target back to its own scale, in the order to apply it: each the undo of a scale, or a `stretch`. */
export type Undo = readonly ((value: number) => number)[];

export const undone = (values: Float64Array, undo: Undo) =>
  undo.reduce((scaled, back) => mapNumbers(scaled, back), values);

const placeOfLog = (undo: Undo) => undo.findLastIndex((back) => back === SCALES.log.undo || back === SCALES.log1p.undo);

export const undoesLog = (undo: Undo) => placeOfLog(undo) >= 0;

/**
 * Duan's (1983) smearing: undoing a logarithm gives a median, and the mean of the exponentiated training residuals
 * is the factor that makes it a mean. `target` and `fitted` are on the fitted scale.
 */
export function duanSmearing(undo: Undo, target: Float64Array, fitted: Float64Array) {
  const place = placeOfLog(undo);
  const [logTarget, logFitted] = [target, fitted].map((values) => undone(values, undo.slice(0, place)));
  const factor = mean(zipNumbers(logTarget, logFitted, (actual, predicted) => exp(actual - predicted)));
  return { factor, undo: undo.toSpliced(place, 0, stretch(1, log(factor))) };
}
