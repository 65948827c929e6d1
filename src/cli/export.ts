import { own } from '../core/options';
import { Problem } from '../core/problem';
import { listed } from '../core/words';
import type { Workspace } from '../engine/workspace';
import { rScript } from '../export/r';
import type { Recipe } from '../recipe/recipe';
import { withRecipe, type Settings } from './session';

interface Flags {
  to?: string;
}

/**
 * The text for each `--to`. The writers are in `export/`, which comes before `engine/` so that the page's queries
 * can call them: they take plain data, and the caller gets it from the workspace.
 */
const FORMATS: Record<string, (workspace: Workspace, recipe: Recipe, flags: Flags) => Promise<string>> = {
  r: (workspace, recipe) => rScript(workspace, recipe, workspace.startJob()),
};

/** `assay export`. */
export async function exportRecipe(path: string, flags: Flags, settings: Settings): Promise<number> {
  const write = own(FORMATS, flags.to ?? '');
  if (!write) throw new Problem(`assay export needs --to ${listed(Object.keys(FORMATS), 6, 'or')}.`);
  process.stdout.write(await withRecipe(path, settings, (workspace, recipe) => write(workspace, recipe, flags)));
  return 0;
}
