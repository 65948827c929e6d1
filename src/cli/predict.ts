import { pipeline } from 'node:stream/promises';
import { canPredict } from '../analyses/registry';
import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import type { ReasonsWanted } from '../engine/main-reasons';
import { predictFile } from '../engine/predict';
import type { Recipe } from '../recipe/recipe';
import { tablesBehind } from '../recipe/table-graph';
import { tableNameOf } from '../recipe/tables';
import { openFromDisk } from './open-file';
import { withRecipe, type SessionSettings } from './session';

/** A recipe with one model needs no `--model`. */
export function modelIn({ analyses }: Recipe, id?: string) {
  const able = analyses.filter(canPredict);
  const chosen = id === undefined ? able.length === 1 && able[0] : able.find((options) => options.id === id);
  if (chosen) return chosen;
  if (able.length === 0) throw new Problem('The recipe has nothing that predicts. Add a model or a clustering.');
  const cause = id === undefined ? 'The recipe has several models' : `The recipe has no model ${quoted(id)}`;
  throw new Problem(
    `${cause}. Give --model one of ${quotedList(
      able.map((options) => options.id),
      20,
    )}.`,
  );
}

/** The tables that a recipe's model needs. */
export const tablesOfModel = (id?: string) => (recipe: Recipe) => {
  const options = modelIn(recipe, id);
  return tablesBehind(recipe, tableNameOf(options), options);
};

/** `assay predict`. */
export async function predict(
  recipePath: string,
  id: string | undefined,
  newPath: string,
  settings: SessionSettings,
  reasons?: ReasonsWanted,
) {
  const file = await openFromDisk(newPath, 'new file');
  const { csv, notes } = await withRecipe(recipePath, settings, tablesOfModel(id), (workspace, recipe) =>
    predictFile(workspace, recipe, modelIn(recipe, id), file, workspace.startJob(), reasons),
  );
  for (const note of notes) console.error(note);
  await pipeline(csv.stream(), process.stdout, { end: false });
}
