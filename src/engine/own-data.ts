import { unmetered, type Work } from '../core/work';
import { picksIn, withPicks } from '../recipe/picks';
import type { Data, Recipe } from '../recipe/recipe';
import { dataOf, mapData } from '../recipe/tables';
import { CHECKED } from '../table/read/options';
import { renewed, unlessProblem } from './picks';
import type { Workspace } from './workspace';

/** Whether a recipe has settings or picked rows with nothing to tell which data they were made for. */
export const hasLooseChoices = (recipe: Recipe) =>
  [...dataOf(recipe).values()].some(
    (data) => !data.evidence && CHECKED.some((setting) => data[setting] !== undefined),
  ) || picksIn(recipe).some(({ step }) => !step.fingerprint);

/**
 * The recipe with the evidence and fingerprints of the data that the workspace has for it, ready to meet other data.
 * What rests on a file that it lacks, or cannot read, stays as it is.
 */
export async function heldToItsData(workspace: Workspace, recipe: Recipe, work: Work): Promise<Recipe> {
  const evidence = new Map<string, Data['evidence']>();
  for (const [table, data] of dataOf(recipe))
    evidence.set(
      table,
      data.evidence ?? (await workspace.read(data, unmetered(work)).catch(unlessProblem))?.options.evidence,
    );
  const resolutions = await workspace.resolvePicks(recipe, picksIn(recipe), work);
  const held = withPicks(recipe, new Map(resolutions.map((each) => [each.step, renewed(each) ?? each.step])));
  return mapData(held, (data, table) => ({ ...data, evidence: evidence.get(table) }));
}
