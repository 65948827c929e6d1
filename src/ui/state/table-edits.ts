import { analysisOptions, type AnalysisOptions } from '../../analyses/registry';
import { columnFault } from '../../recipe/column-faults';
import type { Recipe } from '../../recipe/recipe';
import {
  freeTableName,
  withBranchMerged,
  withNewTable,
  withoutTable,
  withTableRenamed,
} from '../../recipe/table-edits';
import { filesOf, MAIN, tableOption, tablesOf } from '../../recipe/tables';
import { stepOptions, type StepInput } from '../../steps/registry';
import { ask } from '../engine/client';
import { editRecipe, setAnalysis } from './edits';
import { fileColumns } from './file-columns';
import { goTo, gridOf, stepOf, type Place } from './place';
import { currentProject, setProject, sourceOf, useSnapshot } from './project';
import { attempt } from './status';

/** The recipe's own edits here bring all names into line, so there are no columns to follow. */
function setRecipe(recipe: Recipe, place: Place): void {
  const project = currentProject();
  const used = filesOf(recipe);
  const files =
    used.length === project.files.size ? project.files : new Map(used.map((name) => [name, project.files.get(name)!]));
  setProject({ ...project, recipe, files }, { place });
}

/** Adds a table that starts from the end of another, and shows its last step. `change` is part of the same edit. */
export function branchTable(
  from: string,
  steps: StepInput[] = [],
  wanted = 'branch',
  change = (recipe: Recipe) => recipe,
): string {
  const table = freeTableName(currentProject().recipe, wanted);
  const place = steps.length ? stepOf({ table, index: steps.length - 1 }) : gridOf(table);
  const definition = { from, steps: steps.map((step) => stepOptions.parse(step)) };
  editRecipe((recipe) => withNewTable(change(recipe), table, definition), { place });
  return table;
}

/** Shows the branch that has just these steps, and makes it if there is none. */
export function openBranch(from: string, steps: StepInput[], wanted: string): void {
  const asked = JSON.stringify(steps.map((step) => stepOptions.parse(step)));
  const tables = [...tablesOf(currentProject().recipe)];
  const made = tables.find(([, table]) => table.from === from && JSON.stringify(table.steps) === asked);
  if (made) goTo(gridOf(made[0]));
  else branchTable(from, steps, wanted);
}

export const renameTable = (from: string, to: string) =>
  setRecipe(withTableRenamed(currentProject().recipe, from, to, fileColumns), gridOf(to));

export const removeTable = (name: string) =>
  setRecipe(withoutTable(currentProject().recipe, name, fileColumns), gridOf(MAIN));

/** Puts a branch's steps at the end of the table that it came from, and shows the one at `index`. */
export function mergeBranch(name: string, index: number): void {
  const { recipe } = currentProject();
  const table = tablesOf(recipe).get(name)!.from!;
  const place = stepOf({ table, index: tablesOf(recipe).get(table)!.steps.length + index });
  setRecipe(withBranchMerged(recipe, name, fileColumns), place);
}

/** Moves an analysis to another table. Where that lacks its columns, it starts afresh under the same words. */
export async function moveAnalysis(given: AnalysisOptions, name: string): Promise<void> {
  const project = currentProject();
  const source = sourceOf(project, name);
  const moved = await attempt('Choosing columns', async (asking) => {
    const { columns } = await ask('outline', { source }, asking);
    if (!columnFault(given, columns, project.recipe.analyses)) return given;
    const { id, kind, title, remarks, figures } = given;
    return analysisOptions.parse({ ...(await ask('suggest', { source, kind }, asking)), id, title, remarks, figures });
  });
  if (moved && useSnapshot.getState().project?.id === project.id) setAnalysis({ ...moved, table: tableOption(name) });
}
