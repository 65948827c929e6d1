import type * as z from 'zod';
import { titleOf } from '../../core/kinds';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Variable } from '../../table/frame';
import type { Learner } from '../learner';

export type MemberOptions = { kind: string } & Record<string, unknown>;

/** The learners that another can be made of. The registry hands them over, because it also lists that other. */
export interface MemberLearners {
  options: z.ZodType<MemberOptions, MemberOptions>;
  learnerFor(options: { kind: string }): Learner<MemberOptions>;
}

/** The options with the analysis's positive class, if the learner speaks of one. */
export const withPositiveClass = <Options extends { kind: string }>(
  learner: Pick<Learner<unknown>, 'options'>,
  options: Options,
  positive: string | undefined,
): Options => ('positive' in learner.options.shape ? { ...options, positive } : options);

export function checkTarget(target: Variable, learner: Pick<Learner<unknown>, 'options' | 'targets'>): void {
  if (learner.targets.includes(target.type)) return;
  const mismatch =
    target.type === 'category'
      ? `predicts numbers, but ${quoted(target.name)} holds classes. Choose another model`
      : `predicts classes, but ${quoted(target.name)} holds numbers. Choose another model, or make the target a category`;
  throw new Problem(`${titleOf(learner)} ${mismatch}.`);
}
