import { counted, listed, rounded } from '../../core/words';
import type { Recipe } from '../../recipe/recipe';
import { tablesOf } from '../../recipe/tables';

/** "2 steps and 1 analysis", after the count of tables if there are several. */
export function partsOf(recipe: Recipe): string {
  const tables = [...tablesOf(recipe).values()];
  const steps = tables.flatMap((table) => table.steps);
  return listed([
    ...(tables.length > 1 ? [counted(tables.length, 'table')] : []),
    ...(steps.length ? [counted(steps.length, 'step')] : []),
    counted(recipe.analyses.length, 'analysis', 'analyses'),
  ]);
}

export const sizeInWords = (size: number) =>
  size < 1000 ? counted(size, 'byte') : size < 1e6 ? `${rounded(size / 1e3, 2)} kB` : `${rounded(size / 1e6, 2)} MB`;
