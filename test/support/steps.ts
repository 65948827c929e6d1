import { Workspace } from '../../src/engine/workspace';
import { stepFor, stepOptions } from '../../src/steps/registry';
import { inStep, runStep as runOnPool } from '../../src/steps/run';

/** A step that needs no pool, learned from all rows. */
export function runStep(table, options) {
  const step = stepFor(options);
  return inStep(options, () =>
    step.apply(table, options, step.learn?.(table, options, {}), { isHeldOut: () => false }),
  );
}

/** The table after any steps, as they are written in a recipe. */
export async function afterSteps(table, ...steps) {
  const work = new Workspace().startJob();
  for (const step of steps) table = await runOnPool(table, stepOptions.parse(step), work);
  return table;
}
