import { titleOfTable } from '../../recipe/files';
import type { Recipe } from '../../recipe/recipe';
import { MAIN, tableNameOf, tablesOf } from '../../recipe/tables';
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

export const tableTitle = (project: Project, name: string) => titleOfTable(project.recipe, name, fileOf(project).name);
