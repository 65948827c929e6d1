import { pipeline } from 'node:stream/promises';
import { Problem } from '../core/problem';
import { own } from '../core/records';
import { listed } from '../core/words';
import { sql } from '../engine/queries/sql';
import { allTables } from '../engine/run';
import type { Workspace } from '../engine/workspace';
import { rScript } from '../export/r';
import { DIALECTS, type DialectName } from '../export/sql/dialects';
import type { Recipe } from '../recipe/recipe';
import { modelIn, tablesOfModel } from './predict';
import { withRecipe, type SessionSettings } from './session';

interface Flags {
  to?: string;
  model?: string;
  dialect?: string;
  table?: string;
}

async function writeSql(workspace: Workspace, recipe: Recipe, { model, dialect = 'duckdb', table }: Flags) {
  if (!own(DIALECTS, dialect)) throw new Problem(`--dialect takes ${listed(Object.keys(DIALECTS), 6, 'or')}.`);
  if (table === undefined) throw new Problem('assay export --to sql needs --table NAME, the table to score.');
  const request = { source: recipe, options: modelIn(recipe, model), dialect: dialect as DialectName, table };
  const { text, notes } = await sql(request, { workspace, work: workspace.startJob() });
  for (const note of notes) console.error(note);
  return new Blob([text]);
}

async function writeR(workspace: Workspace, recipe: Recipe) {
  const { script, holdsData } = await rScript(workspace, recipe, workspace.startJob());
  if (holdsData) console.error('The script holds a copy of the data, since R has no file that it would read alike.');
  return script;
}

/** The text for each `--to`. */
const FORMATS: Record<string, (workspace: Workspace, recipe: Recipe, flags: Flags) => Promise<Blob>> = {
  r: writeR,
  sql: writeSql,
};

/** `assay export`. */
export async function exportRecipe(path: string, flags: Flags, settings: SessionSettings): Promise<number> {
  const write = own(FORMATS, flags.to ?? '');
  if (!write) throw new Problem(`assay export needs --to ${listed(Object.keys(FORMATS), 6, 'or')}.`);
  const needs = write === writeSql ? tablesOfModel(flags.model) : allTables;
  const written = await withRecipe(path, settings, needs, (workspace, recipe) => write(workspace, recipe, flags));
  await pipeline(written.stream(), process.stdout, { end: false });
  return 0;
}
