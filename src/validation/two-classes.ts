import { learnerFor } from '../learners/registry';
import type { Column } from '../table/column';
import { someValues } from '../table/distinct';

interface Asking {
  kind: string;
  learner?: Asking;
  learners?: Record<string, Asking>;
}

/** What in a model or a comparison says that a target of two numbers, such as 0 and 1, holds classes. */
export interface ClassCues {
  /** A learner predicts nothing else. */
  needed: boolean;
  positive?: string;
}

const learnersIn = ({ learner, learners = {} }: Omit<Asking, 'kind'>): Asking[] =>
  (learner ? [learner] : Object.values(learners)).flatMap((one) => [one, ...learnersIn(one)]);

/** There are none where any learner predicts only numbers. */
export function classCuesOf(options: Omit<Asking, 'kind'> & { positive?: string }): ClassCues | undefined {
  const targets = learnersIn(options).map((learner) => learnerFor(learner).targets);
  if (targets.some((kinds) => !kinds.includes('category'))) return undefined;
  const needed = targets.some((kinds) => !kinds.includes('number'));
  return needed || options.positive !== undefined ? { needed, positive: options.positive } : undefined;
}

/** The column's two numbers, if it holds just two, and the cues make them classes. */
export function twoClassesIn(column: Column, cues?: ClassCues): number[] | undefined {
  if (!cues || column.type !== 'number') return undefined;
  const values = [...someValues(column, 2)].sort((a, b) => a - b);
  return values.length === 2 && (cues.needed || values.map(String).includes(cues.positive!)) ? values : undefined;
}
