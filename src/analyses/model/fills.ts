import type { Work } from '../../core/work';
import type { StepOptions } from '../../steps/registry';
import { cellAt } from '../../table/column';
import { filledLike } from '../../table/fill';
import { newInputs } from '../../validation/new-inputs';
import type { FittedPipeline } from '../../validation/predictor';
import { freshTable } from '../predictor';

/** The value that an input takes where the file's `column` has a gap. A date is in days, as learners see it. */
export interface Fill {
  input: string;
  column: string;
  value: number | string;
}

type Impute = Extract<StepOptions, { kind: 'impute' }>;

/** The inputs of a row of nothing but gaps, had the steps filled only as `fills` allows. */
async function blankRow(pipeline: FittedPipeline, fills: (step: Impute) => boolean, work: Work) {
  const { fittedSteps, base } = pipeline;
  const steps = fittedSteps.steps.map((step) =>
    step.kind === 'impute' && !fills(step) ? { ...step, columns: [] } : step,
  );
  return (await newInputs({ ...pipeline, fittedSteps: { ...fittedSteps, steps } }, freshTable(base, [], 1), work))
    .coded;
}

/** The inputs that are made from one column, and have one value for all its gaps. A regression's fills vary by row. */
export async function fillsOf(pipeline: FittedPipeline, work: Work): Promise<Fill[]> {
  const { fittedSteps, policy, training, sources, used, behind } = pipeline;
  const byRegression = fittedSteps.steps.flatMap((step) =>
    step.kind === 'impute' && step.with === 'regression' ? step.columns.flatMap(behind) : [],
  );
  const unfilled = await blankRow(pipeline, () => false, work);
  const filled = await blankRow(pipeline, (step) => step.with !== 'regression', work);
  return used.flatMap((at) => {
    const [column, ...others] = new Set(sources[at].flatMap(behind));
    if (column === undefined || others.length || byRegression.includes(column)) return [];
    const value = cellAt(policy === 'fill' ? filledLike(filled[at], training.inputs[at]) : filled[at], 0);
    // A flag for gaps has a value there without any filling.
    return value === null || cellAt(unfilled[at], 0) !== null ? [] : [{ input: filled[at].name, column, value }];
  });
}
