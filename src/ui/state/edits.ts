import { analysisOptions, type AnalysisOptions } from '../../analyses/registry';
import { freeName } from '../../core/words';
import type { Chosen } from '../../engine/queries/analyses';
import type { Action } from '../../present/presentation';
import { attachedLater, attaches } from '../../recipe/attachments';
import { followColumns, followToEnd } from '../../recipe/follow-columns';
import { untaken, withOffered } from '../../recipe/offered-steps';
import type { Contents, Recipe } from '../../recipe/recipe';
import { acrossRetyping } from '../../recipe/retyping';
import { stepOptions, type StepInput, type StepOptions } from '../../steps/registry';
import { ask } from '../engine/client';
import { fileColumns } from './file-columns';
import { DATA } from './place';
import { currentProject, setProject, sourceOf, useSnapshot } from './project';
import { attempt } from './status';

const withColumnsFollowed = acrossRetyping<Recipe>((old, now) => followColumns(old, now, fileColumns));

/** One undoable change to the steps or analyses, with all that mentions a column brought into line. */
function editRecipe(change: (recipe: Recipe) => Partial<Contents>, how?: Parameters<typeof setProject>[1]): void {
  const project = currentProject();
  const { recipe } = project;
  setProject({ ...project, recipe: withColumnsFollowed(recipe, { ...recipe, ...change(recipe) }) }, how);
}

/** Adds steps at the end, or from `at` on. With `opens`, the last of them is shown, to be filled in. */
export function addSteps(added: StepInput[], { opens = false, at = currentProject().recipe.steps.length } = {}): void {
  const parsed = added.map((step) => stepOptions.parse(step));
  const place = opens ? ({ view: 'step', index: at + parsed.length - 1 } as const) : undefined;
  editRecipe(({ steps }) => ({ steps: steps.toSpliced(at, 0, ...parsed) }), { place });
}

export function setStep(index: number, options: StepOptions, control?: string): void {
  editRecipe(({ steps }) => ({ steps: steps.with(index, options) }), {
    control: control && `step ${index} ${control}`,
  });
}

export function moveStep(from: number, to: number): void {
  editRecipe(({ steps }) => ({ steps: steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]) }), {
    place: { view: 'step', index: to },
  });
}

export function removeStep(index: number): void {
  editRecipe(({ steps }) => ({ steps: steps.toSpliced(index, 1) }), { place: DATA });
}

function freeId(kind: string): string {
  const { steps, analyses } = currentProject().recipe;
  // A step that has lost its analysis must not take up a new one.
  const isTaken = (id: string) =>
    analyses.some((options) => options.id === id) || steps.some((step) => attaches(step, id));
  return freeName(kind, isTaken, (copy) => `${kind}-${copy}`);
}

/** Adds an analysis under a new id, and shows it. `origin` is the id of the one that its options were taken from. */
export function appendAnalysis(options: Record<string, unknown>, origin?: string): void {
  const parsed = analysisOptions.parse({ ...options, id: freeId(String(options.kind)) });
  const added = origin ? followToEnd(parsed, origin, currentProject().recipe, fileColumns) : parsed;
  editRecipe(({ analyses }) => ({ analyses: [...analyses, added] }), { place: { view: 'analysis', id: added.id } });
}

/** Adds an analysis with the engine's choice of options, about the `focus` column if there is one. */
export async function addAnalysis(kind: string, focus?: string, chosen?: Chosen): Promise<void> {
  const project = currentProject();
  const source = sourceOf(project);
  const suggested = await attempt('Choosing columns', (asking) =>
    ask('suggest', { source, kind, focus, chosen }, asking),
  );
  // The user may have left for another project meanwhile.
  if (suggested && useSnapshot.getState().project?.id === project.id) appendAnalysis(suggested);
}

export function setAnalysis(options: AnalysisOptions, control?: string): void {
  editRecipe(({ analyses }) => ({ analyses: analyses.map((old) => (old.id === options.id ? options : old)) }), {
    control: control && `analysis ${options.id} ${control}`,
  });
}

/** The steps of a button that it has not yet added. `seen` are those behind the result that offers it. */
export const stepsToAdd = ({ steps = [] }: Pick<Action, 'steps'>, recipe: Contents, seen: readonly StepOptions[]) =>
  untaken(
    steps.map((step) => stepOptions.parse(step)),
    recipe,
    seen,
  );

/** Carries out a button as one undoable change. `id` is the analysis whose options it may change. */
export function applyAction(
  id: string | undefined,
  action: Omit<Action, 'label'>,
  seen = currentProject().recipe.steps,
): void {
  const { options: changes } = action;
  editRecipe(
    (recipe) => ({
      steps: withOffered(stepsToAdd(action, recipe, seen), recipe, fileColumns),
      analyses: recipe.analyses.map((old) =>
        old.id === id && changes ? analysisOptions.parse({ ...old, ...changes }) : old,
      ),
    }),
    { control: action.steps?.length ? undefined : `action ${id} ${Object.keys(changes ?? {}).join()}` },
  );
}

/** Lets an analysis see as many steps as it can, by adding its results later. */
export function attachLater(id: string): void {
  editRecipe((recipe) => ({ steps: attachedLater(id, recipe).steps }));
}

/** The steps that add its results go with it, since they could no longer run. */
export function removeAnalysis(id: string): void {
  editRecipe(
    ({ steps, analyses }) => ({
      steps: steps.filter((step) => !attaches(step, id)),
      analyses: analyses.filter((options) => options.id !== id),
    }),
    { place: DATA },
  );
}
