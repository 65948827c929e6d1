import * as z from 'zod';
import { memberOf, oneOfKinds } from '../core/kinds';
import { LIMITS } from '../core/limits';
import { aggregate } from './aggregate';
import { append } from './append';
import { attach } from './attach';
import { bin } from './bin';
import type { ChosenColumns } from './chosen-columns';
import { convert } from './convert';
import { dateParts } from './date-parts';
import { deduplicate } from './deduplicate';
import { derive } from './derive';
import { drop } from './drop';
import { dummies } from './dummies';
import { edit } from './edit';
import { encode } from './encode';
import { filter } from './filter';
import { flagMissing } from './flag-missing';
import { impute } from './impute';
import { join } from './join';
import { keepRows } from './keep-rows';
import { lump } from './lump';
import { missing } from './missing';
import { order } from './order';
import { outliers } from './outliers';
import { pivot } from './pivot';
import { recode } from './recode';
import { rename } from './rename';
import { result } from './result';
import { sample } from './sample';
import { scale } from './scale';
import { sort } from './sort';
import { split } from './split';
import type { RowEffect, Step } from './step';
import { transform } from './transform';
import { unpivot } from './unpivot';
import { window } from './window';
import { words } from './words';

export const STEPS = [
  drop,
  rename,
  convert,
  filter,
  keepRows,
  deduplicate,
  sample,
  sort,
  outliers,
  missing,
  impute,
  flagMissing,
  edit,
  recode,
  order,
  lump,
  derive,
  transform,
  scale,
  bin,
  dummies,
  encode,
  words,
  dateParts,
  split,
  window,
  join,
  append,
  aggregate,
  pivot,
  unpivot,
  attach,
  result,
];

export const stepOptions = oneOfKinds(STEPS, {
  off: z.boolean().optional().meta({ title: 'Switched off', hidden: true }),
});

/** A step as the recipe holds it. */
export type StepOptions = z.output<typeof stepOptions>;
/** A step as it may be written, with defaults left out. */
export type StepInput = z.input<typeof stepOptions>;

/** The steps that an analysis or a learner adds to the recipe's. */
export const ownStepsOption = z.array(stepOptions).max(LIMITS.steps).optional().meta({
  title: 'Own steps',
  description: 'Steps for this alone, after those of the project.',
  widget: 'steps',
  advanced: true,
});

export const stepFor = ({ kind }: { kind: string }) => memberOf(STEPS, kind) as unknown as Step<StepOptions>;

export function rowEffectOf(step: StepOptions): RowEffect {
  const { rows } = stepFor(step);
  return typeof rows === 'function' ? rows(step) : rows;
}

/** Whether the step numbers its rows anew, so that no split, pick or selection can be carried through it. */
export const renumbersRows = (step: StepOptions) => ['expands', 'regroups'].includes(rowEffectOf(step));

/** How many steps lead up to the table that numbered the rows: with none, the file did. */
export const numberingStart = (steps: readonly StepOptions[]) => 1 + steps.findLastIndex(renumbersRows);

/** The other tables that a step reads. */
export const tablesReadBy = (step: StepOptions) => (stepFor(step).tables?.(step) ?? []).map(({ name }) => name);

/** Whether a step is of a kind that has the option `columns`, even if it names just one as `column`. */
export const takesColumns = (step: StepOptions): step is StepOptions & ChosenColumns =>
  step.kind !== 'join' && 'columns' in stepFor(step).options.shape;

export const switchedOn = <Options extends StepOptions>(steps: readonly Options[] = []) =>
  steps.filter((step) => !step.off);
