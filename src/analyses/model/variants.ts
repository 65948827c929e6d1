import * as z from 'zod';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import type { Work } from '../../core/work';
import type { Entrant } from '../../learners/registry';
import type { Decision } from '../../metrics/classes';
import { scoresAt } from '../../validation/measure';
import type { ValidationOptions } from '../../validation/options';
import { holdContest } from './contest';
import type { ModelStudy, Variant } from './study';

const CURVE_SHARES = [0.1, 0.2, 0.4, 0.7];

/** The contest again on other rows. */
export const variantOptions = {
  splits: z.array(z.number().gt(0).lt(1)).max(10).optional().meta({
    title: 'Other splits',
    description: 'Shares to hold out at random, such as 0.25, 0.3, 0.4. Every model is fitted again for each.',
    placeholder: 'None',
  }),
  learningCurve: z.boolean().default(false).meta({
    title: 'Learning curve',
    description: 'Fits every model again on parts of the training rows, to show whether more rows would help.',
  }),
};

/** The splits come first. */
export function contestVariantsOf(options: {
  splits?: number[];
  learningCurve: boolean;
  validation: ValidationOptions;
}): Variant[] {
  const { splits = [], learningCurve, validation } = options;
  if (splits.length && validation.kind === 'date') {
    throw new Problem('Random splits would train on rows later than those they test. Clear “Other splits”.').withRemedy(
      {
        label: 'Clear the other splits',
        options: { splits: undefined },
      },
    );
  }
  return [
    ...[...new Set(splits)].sort((a, b) => a - b).map((testShare) => ({ testShare })),
    ...(learningCurve ? CURVE_SHARES.map((trainShare) => ({ trainShare })) : []),
  ];
}

export const variantKey = (learners: readonly Entrant[], variant: Variant) => ['contest', learners, variant];

/** Each named model's scores under a variant. One that cannot be fitted there has an error. */
export async function standingsUnder(
  study: ModelStudy,
  variant: Variant,
  { names, learners, decision }: { names: string[]; learners: readonly Entrant[]; decision: Decision },
  work: Work,
) {
  const { outcomes } = await study.recall(variantKey(learners, variant), work, async (open, part) =>
    holdContest(await open.under(variant, part), learners, part),
  );
  const standings = keyed(names, (_, i) => {
    const outcome = outcomes[i];
    if ('error' in outcome) return { error: outcome.error! };
    return { train: scoresAt(outcome.trained, decision).scores, test: scoresAt(outcome.tested, decision).scores };
  });
  return { scores: { ...variant, learners: standings }, seconds: keyed(names, (_, i) => outcomes[i].seconds ?? null) };
}
