import type { ColumnOutline } from '../../engine/queries/outline';
import { stepOptions, type StepOptions } from '../../steps/registry';
import { firstValues, variantFor, variantsOf, type Values } from '../forms/field';

/** What other tools call a step. */
const KEYWORDS: Partial<Record<StepOptions['kind'], string>> = {
  drop: 'delete remove select',
  filter: 'subset select',
  impute: 'missing values',
  derive: 'formula calculate new variable',
  scale: 'standardize standardise normalize normalise z-score',
  bin: 'discretize discretise',
  dummies: 'one-hot encode indicator',
};

/** The steps that start from a form. */
export const STEP_CHOICES = variantsOf(stepOptions)
  .filter(({ kind }) => kind !== 'keep-rows')
  .map(({ kind, title, description }) => ({
    value: kind,
    title,
    description,
    keywords: `${kind} ${KEYWORDS[kind as StepOptions['kind']] ?? ''}`,
  }));

export const newStep = (kind: string, columns: readonly ColumnOutline[], focus?: string) =>
  stepOptions.parse(firstValues(variantFor(stepOptions, kind), columns, focus));

/** Options that mean nothing once the one that they are listed under changes. */
const DEPENDENTS = { column: ['map', 'levels', 'was'], row: ['was', 'fingerprint'], analysis: ['output'] };

/** An edited step, rid of what spoke of its former column, row or analysis. */
export function revised(old: Values, step: Values): Values {
  const stale = Object.entries(DEPENDENTS).flatMap(([key, names]) => (old[key] === step[key] ? [] : names));
  const kept = Object.fromEntries(Object.entries(step).filter(([key]) => !stale.includes(key)));
  return stepOptions.safeParse(kept).data ?? kept;
}

export const switched = (step: StepOptions): StepOptions => ({ ...step, off: step.off ? undefined : true });
