import { explainsFirst } from '../../../analyses/model/options';
import { learnerFor, type LearnerOptions } from '../../../learners/registry';
import type { StepInput } from '../../../steps/registry';
import { columnsIn, termsInFormula } from '../../../table/formula/edit';
import { marksTestRows, usualValidation, type ValidationOptions } from '../../../validation/options';
import type { Values } from '../field';
import { dotOf, targetOfOptions, unlessFaulty, type ModellingFacts } from './target';

// To explain, a model is fitted to all complete rows. To predict, it holds rows out, and fills the gaps that would cost any.

export type Purpose = 'explain' | 'predict';

export const purposeOf = ({ validation }: Values): Purpose =>
  (validation as ValidationOptions).kind === 'none' ? 'explain' : 'predict';

export function withPurpose(options: Values, purpose: Purpose, facts: ModellingFacts): Values {
  if (purpose === 'explain') return { ...options, validation: { kind: 'none' } };
  const marked = facts.columns.find(({ classes }) => marksTestRows(classes));
  const rows = facts.rowCount - (targetOfOptions(options, facts)?.traits.gaps ?? 0);
  return { ...options, validation: usualValidation(rows, marked?.name) };
}

/** Leaving a regression for another learner starts to predict, since a forest's score on its own rows means nothing. */
export function withPurposeOfLearner(before: Values, after: Values, facts: ModellingFacts): Values {
  if (!after.learner || purposeOf(after) === 'predict') return after;
  const [was, is] = [before, after].map(({ learner }) => explainsFirst(learner as LearnerOptions));
  return was && !is ? withPurpose(after, 'predict', facts) : after;
}

/** A fill of the kind that the page adds. */
export const isUsualFill = (step: StepInput): step is StepInput & { kind: 'impute' } =>
  step.kind === 'impute' && (step.with ?? 'typical') === 'typical' && !step.off;

/** The inputs whose gaps would cost a model that is to predict some of its rows. */
function costlyGaps(options: Values, facts: ModellingFacts): string[] {
  const learner = options.learner as LearnerOptions;
  if (purposeOf(options) === 'explain' || learnerFor(learner).takesGaps || learner.fillGaps) return [];
  const { dot } = dotOf(facts, targetOfOptions(options, facts)?.traits.name ?? '', options);
  const inputs = new Set(unlessFaulty(() => termsInFormula(String(options.formula), dot).flatMap(columnsIn)));
  return facts.columns.filter(({ name, gaps }) => gaps > 0 && inputs.has(name)).map(({ name }) => name);
}

/** A single model's changed options, with the fills that the change calls for. One that the user removed stays away. */
export function withFills(before: Values, after: Values, facts: ModellingFacts): Values {
  if (!after.learner) return after;
  const steps = (after.steps ?? []) as StepInput[];
  if (purposeOf(before) === 'predict' && purposeOf(after) === 'explain')
    return { ...after, steps: steps.filter((step) => !isUsualFill(step)) };
  const known = new Set(costlyGaps(before, facts));
  const added = costlyGaps(after, facts).filter((name) => !known.has(name));
  const [last, target] = [before, after].map((options) => targetOfOptions(options, facts)?.traits.name);
  if (added.length === 0 && last === target) return after;
  const fill = steps.find(isUsualFill) ?? { kind: 'impute', columns: [] };
  const changed = (steps.includes(fill) ? steps : [...steps, fill]).flatMap((step): StepInput | StepInput[] => {
    if (step.kind !== 'impute') return step;
    const columns = [...step.columns.filter((name) => name !== target), ...(step === fill ? added : [])];
    return columns.length ? { ...step, columns: [...new Set(columns)] } : [];
  });
  return { ...after, steps: changed };
}
