import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { listed, quoted } from '../core/words';
import { renumbersRows, stepFor, stepOptions, switchedOn, type StepOptions } from '../steps/registry';
import { perTable, scopeOf, scopesAlong, surroundingsOf, type ColumnId, type Surroundings } from './column-scope';
import { mentionedNames } from './mentions';
import type { Contents, Source } from './recipe';
import { stepsWithin } from './table-graph';
import { sourceFor, tableNameOf, tablesOf } from './tables';

// An analysis whose result is added to the table sees only the steps before the one that adds it.

/** Whether the step brings in the analysis's result, as columns or as the whole table. */
export const attaches = (step: StepOptions, id: string) =>
  (step.kind === 'attach' || step.kind === 'result') && step.analysis === id;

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
export function unseenStepsNotes(id: string, steps: readonly StepOptions[]): string[] {
  const unseen = unseenSteps(id, steps);
  if (unseen.length === 0) return [];
  const count = seenCount(id, steps);
  const seen = switchedOn(steps.slice(0, count));
  const sees = seen.length ? `the table after ${describeSteps(seen)}` : 'the table before any step';
  return [
    `This analysis sees ${sees}. It does not see ${describeSteps(unseen)}, since ${describeSteps([steps[count]])} adds its result first.`,
  ];
}

/** Tells what mentions a column that the steps `adding` give, under any later name. */
function suppliedBy(adding: readonly StepOptions[], steps: readonly StepOptions[], around: Surroundings) {
  const scopes = scopesAlong(steps, scopeOf([]), around);
  const isSupplied = (id?: ColumnId): boolean =>
    typeof id === 'object' && (adding.includes(id.maker) || isSupplied(id.source));
  const anyOf = (names: string[], at: number) => names.some((name) => isSupplied(scopes[at].find(name)?.id));
  return {
    isNeededByStep: (step: StepOptions) => anyOf(mentionedNames(stepOptions, step), steps.indexOf(step)),
    isNeededByAnalysis: (options: AnalysisOptions) =>
      anyOf(mentionedNames(analysisOptions, options), seenCount(options.id, steps)),
  };
}

/**
 * The steps with those that add an analysis's results as late as they can be, so that it sees the most. They stay
 * above the `barrier`: the first step that needs their columns, or that regroups the rows.
 */
export function attachedLater(id: string, recipe: Contents): { steps: StepOptions[]; barrier?: StepOptions } {
  const { steps, analyses } = recipe;
  const first = seenCount(id, steps);
  const { isNeededByStep, isNeededByAnalysis } = suppliedBy(
    steps.filter((step) => attaches(step, id)),
    steps,
    { analyses },
  );
  const bars = (step: StepOptions) =>
    renumbersRows(step) ||
    isNeededByStep(step) ||
    analyses.some((options) => attaches(step, options.id) && isNeededByAnalysis(options));
  const barrier = switchedOn(steps.slice(first)).find((step) => !attaches(step, id) && bars(step));
  const between = steps.slice(first, barrier && steps.indexOf(barrier));
  const sorted = between.toSorted((a, b) => Number(attaches(a, id)) - Number(attaches(b, id)));
  return { steps: steps.toSpliced(first, between.length, ...sorted), barrier };
}

/** The steps that add an analysis's results, and the steps and analyses that cannot run without those. */
export function dependentsOf(id: string, recipe: Source) {
  const tables = [...tablesOf(recipe)];
  const adding = tables.flatMap(([, { steps }]) => steps.filter((step) => attaches(step, id)));
  const around = surroundingsOf(recipe, () => []);
  const supplied = perTable((name) => suppliedBy(adding, sourceFor(recipe, name).steps, around), undefined);
  const isNeededBy = (options: AnalysisOptions) =>
    supplied(tableNameOf(options))!.isNeededByAnalysis(options) ||
    stepsWithin(options).some((step) => attaches(step, id));
  return {
    adding,
    steps: tables.flatMap(([name, { steps }]) =>
      steps.filter((step) => !adding.includes(step) && supplied(name)!.isNeededByStep(step)),
    ),
    analyses: recipe.analyses.filter((options) => options.id !== id && isNeededBy(options)),
  };
}
