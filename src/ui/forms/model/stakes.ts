import { toDigits } from '../../../core/words';
import type { Stakes } from '../../../metrics/profit';
import type { Values } from '../field';
import { targetOfOptions, type ModellingFacts } from './target';

// A cut-off and costs are made for one class, and hold on to it.

/** The changed options, naming the class that was in force if its cut-off or costs were what changed. */
export function withClassNamed(before: Values, after: Values, facts: ModellingFacts): Values {
  if (after.formula !== before.formula || (after.cutoff === before.cutoff && after.profit === before.profit))
    return after;
  return { ...after, positive: after.positive ?? targetOfOptions(before, facts)?.positive };
}

/** With the other class as the positive one, and the cut-off and costs turned round so that they mean what they did. */
export function withOtherPositive(options: Values, positive: string): Values {
  const stakes = options.profit as Required<Stakes> | undefined;
  return {
    ...options,
    positive,
    cutoff: toDigits(1 - Number(options.cutoff), 12),
    profit: stakes && {
      truePositiveGain: stakes.trueNegativeGain,
      falsePositiveCost: stakes.falseNegativeCost,
      falseNegativeCost: stakes.falsePositiveCost,
      trueNegativeGain: stakes.truePositiveGain,
    },
  };
}
