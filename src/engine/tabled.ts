import { analysisFor } from '../analyses/registry';
import { titleOf } from '../core/kinds';
import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { quoted } from '../core/words';
import { tableNameOf } from '../recipe/tables';
import { stepsSeenBy, traceBack } from '../steps/lineage';
import type { PlannedStep, Tabled } from '../steps/plan';
import type { LinkedTable } from './links';

// The part of a plan that joins a `result` step to its analysis.

function soundTabled(
  table: LinkedTable,
  id: string,
  earlier: readonly PlannedStep[],
  trail: readonly string[],
): Tabled {
  const say = (count: string) => `This rests on at least ${count} added results`;
  checkLimit(++table.made.links, LIMITS.attachments, say, 'Add fewer');
  const given = table.analyses.find((analysis) => analysis.id === id);
  if (!given) throw new Problem(`There is no analysis ${quoted(id)}. Remove the step.`);
  const definition = analysisFor(given);
  const made = definition.table;
  if (!made)
    throw new Problem(
      `The analysis ${quoted(id)} (${titleOf(definition)}) makes no table. Choose a forecast or association rules.`,
    );
  const end = table.ancestry.find(({ name }) => name === tableNameOf(given))?.end ?? Infinity;
  if (end > earlier.length || [...table.trail, ...trail].includes(id)) {
    throw new Problem(
      `The analysis ${quoted(id)} is of the table ${quoted(tableNameOf(given))}. Put this step in a branch of that table.`,
    );
  }
  const before = stepsSeenBy(id, earlier.slice(0, end));
  const options = table.options(given, before, trail);
  const ownSteps = options.steps ?? [];
  return {
    analysis: options,
    stepsSeen: before.length,
    adds: made.adds,
    reads: made.reads(options).flatMap((name) => [...traceBack(ownSteps, name, true)]),
    make: async (work) => made.make(options, await table.contextFor([...before, ...ownSteps], work)),
    cost: async (shared, work) =>
      (await definition.cost?.(options, await table.contextFor([...before, ...ownSteps], work), shared)) ?? 0,
  };
}

/** What cannot be resolved fails only when it runs. */
export function tabledOf(...request: Parameters<typeof soundTabled>): Tabled {
  try {
    return soundTabled(...request);
  } catch (error) {
    if (!isProblem(error)) throw error;
    const make = () => Promise.reject(error);
    return { analysis: error.message, stepsSeen: 0, adds: [], reads: [], make, cost: async () => 0 };
  }
}
