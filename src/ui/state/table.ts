import type { Recipe } from '../../recipe/recipe';
import { MAIN, tableNameOf, tablesOf } from '../../recipe/tables';
import { withoutExtension } from '../common/download';
import { usePlace, type Place } from './place';
import { currentProject, fileOf, sourceOf, useProject, type Project } from './project';

/** The table that a place is about. Back or undo may lead to one that is no longer there. */
export function tableAt(recipe: Recipe, place: Place): string {
  const name = tableNameOf(
    place.view === 'analysis' ? (recipe.analyses.find(({ id }) => id === place.id) ?? {}) : place,
  );
  return tablesOf(recipe).has(name) ? name : MAIN;
}

/** The table that the user is looking at, which new steps and analyses go to. */
export const currentTable = () => tableAt(currentProject().recipe, usePlace.getState());

export const useTable = () => tableAt(useProject().recipe, usePlace());

export const currentSource = () => sourceOf(currentProject(), currentTable());

export const useSource = () => sourceOf(useProject(), useTable());

/** A table as the page names it. The main one has no name of its own, so it goes by its file. */
export function tableTitle(project: Project, name: string): string {
  if (name !== MAIN) return name;
  const { data, tables } = project.recipe;
  const file = fileOf(project).name;
  return tables ? `${data.sheet ?? withoutExtension(file)} (${MAIN})` : file;
}
