import type { Renewals } from '../../engine/queries/picks';
import { picksIn, withPicks, type PickingStep } from '../../recipe/picks';
import { upTo, type Recipe, type Source } from '../../recipe/recipe';
import { inheritedSteps, tableNameOf } from '../../recipe/tables';
import { ask, type Asking } from '../engine/client';
import { addSteps } from './edits';
import { amendRecipe, currentProject, sourceOf, useSnapshot, type Project } from './project';

// Steps that pick rows get their fingerprints here, whether they come from the grid, a form or a stored project.

/** Adds a step that picks rows of `source`, at the end or at `at` among all its steps. */
export async function addPick(source: Source, step: PickingStep, asking: Asking, at?: number): Promise<void> {
  const { id } = currentProject();
  const table = tableNameOf(source);
  const added = await ask('fingerprinted', { source: upTo(source, at ?? source.steps.length), step }, asking);
  if (useSnapshot.getState().project?.id === id)
    addSteps([added], { table, at: at && at - inheritedSteps(source, table).length });
}

/** With all analyses, for the sake of their own steps. */
const wholeSource = (project: Project): Source => ({ ...sourceOf(project), analyses: project.recipe.analyses });

const changesOf = (recipe: Recipe, renewals: Renewals) =>
  new Map(picksIn(recipe).flatMap(({ step }, at) => (renewals[at] ? [[step, renewals[at]] as const] : [])));

/** The project's recipe, with its picks carried over to other settings of the same file. */
export async function withPicksReread(
  project: Project,
  table: string,
  data: Recipe['data'],
  asking: Asking,
): Promise<Recipe> {
  const { recipe } = project;
  if (picksIn(recipe).length === 0) return recipe;
  // Settings that read nothing leave nothing to carry over.
  const renewals = await ask('rereadPicks', { source: wholeSource(project), table, data }, asking).catch(() => []);
  return withPicks(recipe, changesOf(recipe, renewals));
}

async function renew(project: Project): Promise<void> {
  const renewals = await ask('renewedPicks', { source: wholeSource(project) });
  // The user may have gone on meanwhile. A step that is still the same object was chosen in the data just asked about.
  const now = useSnapshot.getState().project;
  if (now?.id !== project.id) return;
  const recipe = withPicks(now.recipe, changesOf(project.recipe, renewals));
  if (recipe !== now.recipe) amendRecipe(recipe);
}

let renewing = Promise.resolve();

/** Settles once every pick made so far has its fingerprint, if it can have one. */
export const picksRenewed = () => renewing;

useSnapshot.subscribe(({ project }, { project: earlier }) => {
  if (!project || project === earlier) return;
  const picks = picksIn(project.recipe);
  const { data, steps, tables } = project.recipe;
  const mayHaveMoved =
    project.files !== earlier?.files ||
    tables !== earlier.recipe.tables ||
    data !== earlier.recipe.data ||
    steps !== earlier.recipe.steps;
  if (!picks.some(({ step }) => mayHaveMoved || !step.fingerprint)) return;
  // The views ask about the same data, and tell of any failure.
  renewing = renewing.then(() => renew(project)).catch(() => {});
});
