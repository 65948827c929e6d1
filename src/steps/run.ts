import { isProblem, Problem } from '../core/problem';
import { quoted } from '../core/words';
import type { Table } from '../table/table';
import { stepFor, type StepOptions } from './registry';
import type { StepContext } from './step';

/** Runs `act`, and names the step in any problem that it meets. */
export function inStep<Output>(options: StepOptions, act: () => Output): Output {
  try {
    return act();
  } catch (error) {
    if (!isProblem(error)) throw error;
    throw new Problem(`The step ${quoted(stepFor(options).describe(options))} cannot run. ${error.message}`);
  }
}

const NOTHING_HELD_OUT: StepContext = { isHeldOut: () => false };

/** A step outside validation, where it learns from all rows. */
export function runStep(table: Table, options: StepOptions): Table {
  const step = stepFor(options);
  return inStep(options, () => step.apply(table, options, step.learn?.(table, options), NOTHING_HELD_OUT));
}
