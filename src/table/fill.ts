import { sortedPresent } from '../numeric/sort';
import { indexOfMax, quantile } from '../numeric/summary';
import { countGaps, GAP } from './column';
import type { Variable } from './frame';
import { levelCounts } from './levels';

/** What stands in for a gap: the median, or the code of the commonest level. */
export const imputedValueFor = (training: Variable) =>
  training.type === 'category' ? indexOfMax(levelCounts(training)) : quantile(sortedPresent(training.values), 0.5) || 0;

export function filledWith(input: Variable, standIn: number): Variable {
  if (input.type === 'number')
    return { ...input, values: input.values.map((value) => (Number.isNaN(value) ? standIn : value)) };
  const levels = input.levels.length ? input.levels : ['(missing)'];
  return { ...input, levels, codes: input.codes.map((code) => (code === GAP ? standIn : code)) };
}

/** The input with the median or the commonest level of `training` in its gaps. */
export const filledLike = (input: Variable, training: Variable) =>
  countGaps(input) === 0 ? input : filledWith(input, imputedValueFor(training));
