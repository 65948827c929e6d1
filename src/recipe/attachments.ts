import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { listed, quoted } from '../core/words';
import { stepFor, stepOptions, switchedOn, type StepOptions } from '../steps/registry';
import { isNameOf, outputOf, type AttachOptions } from './column-scope';
import { mentionedNames } from './mentions';
import type { Recipe } from './recipe';

// An analysis whose result is added to the table sees only the steps before the one that adds it.

type Parts = Pick<Recipe, 'steps' | 'analyses'>;

export const attaches = (step: StepOptions, id: string): step is AttachOptions =>
  step.kind === 'attach' && step.analysis === id;

/** How many of the steps, switched on or off, come before an analysis. */
export function seenCount(id: string, steps: readonly StepOptions[]): number {
  const first = steps.findIndex((step) => !step.off && attaches(step, id));
  return first < 0 ? steps.length : first;
}

/** The steps that prepare the table too late for an analysis. */
export const unseenSteps = (id: string, steps: readonly StepOptions[]) =>
  switchedOn(steps.slice(seenCount(id, steps))).filter(({ kind }) => kind !== 'attach');

export const describeSteps = (steps: readonly StepOptions[]) =>
  listed(
    steps.map((step) => quoted(stepFor(step).describe(step))),
    4,
  );

/** Says which steps an analysis sees, if it does not see them all. */
export function unseenStepsNote(id: string, steps: readonly StepOptions[]): string | undefined {
  const unseen = unseenSteps(id, steps);
  if (unseen.length === 0) return undefined;
  const count = seenCount(id, steps);
  const seen = switchedOn(steps.slice(0, count));
  const sees = seen.length ? `the table after ${describeSteps(seen)}` : 'the table before any step';
  return `This analysis sees ${sees}. It does not see ${describeSteps(unseen)}, since ${describeSteps([steps[count]])} adds its result first.`;
}

/** Whether a step needs the columns that `added` give, itself or through the analysis that it attaches. */
function needs(step: StepOptions, added: readonly AttachOptions[], analyses: readonly AnalysisOptions[]): boolean {
  const attached = analyses.find(({ id }) => attaches(step, id));
  const names = attached ? mentionedNames(analysisOptions, attached) : mentionedNames(stepOptions, step);
  const columns = added.flatMap((each) => outputOf(each, analyses)?.column ?? []);
  return names.some((name) => columns.some((column) => isNameOf(column, name)));
}

/**
 * The steps with those that add an analysis's results as late as they can be, so that it sees the most. They stay
 * above the `barrier`: the first step that needs their columns, or that regroups the rows.
 */
export function attachedLater(id: string, { steps, analyses }: Parts) {
  const first = seenCount(id, steps);
  const moved: AttachOptions[] = [];
  const passed: StepOptions[] = [];
  for (const [at, step] of steps.entries()) {
    if (at < first) continue;
    if (attaches(step, id)) moved.push(step);
    else if (step.off || !(stepFor(step).makesNewRows || needs(step, moved, analyses))) passed.push(step);
    else return { steps: [...steps.slice(0, first), ...passed, ...moved, ...steps.slice(at)], barrier: step };
  }
  return { steps: [...steps.slice(0, first), ...passed, ...moved] };
}
