import { stepFor } from '../../src/steps/registry';
import { inStep } from '../../src/steps/run';

/** A step that needs no pool, learned from all rows. */
export function runStep(table, options) {
  const step = stepFor(options);
  return inStep(options, () =>
    step.apply(table, options, step.learn?.(table, options, {}), { isHeldOut: () => false }),
  );
}
