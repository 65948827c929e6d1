import { pipeline } from 'node:stream/promises';
import { Problem } from '../core/problem';
import { listed, quoted, quotedList } from '../core/words';
import { tableFile } from '../engine/queries/files';
import { readTables } from '../engine/run';
import type { Recipe } from '../recipe/recipe';
import { tablesBehind } from '../recipe/table-graph';
import { MAIN, sourceFor, tablesOf } from '../recipe/tables';
import { TABLE_FORMATS } from '../table/write';
import { withRecipe, type SessionSettings } from './session';

function tablesFor(recipe: Recipe, name: string): string[] {
  const names = [...tablesOf(recipe).keys()];
  if (names.includes(name)) return tablesBehind(recipe, name);
  const wayOut = names.length > 1 ? `Choose from ${quotedList(names, 20)}` : `Its only table is ${quoted(MAIN)}`;
  throw new Problem(`The recipe has no table ${quoted(name)}. ${wayOut}.`);
}

/** `assay table`. */
export async function table(
  path: string,
  flags: { to?: string; table?: string },
  settings: SessionSettings,
): Promise<number> {
  const format = TABLE_FORMATS.find((known) => known === flags.to);
  if (!format) throw new Problem(`assay table needs --to ${listed(TABLE_FORMATS, 6, 'or')}.`);
  if (format !== 'csv' && process.stdout.isTTY)
    throw new Problem(`That format is not text. Send it to a file: add > prepared.${format}`);
  const name = flags.table ?? MAIN;
  const needs = (recipe: Recipe) => tablesFor(recipe, name);
  const { file, notes } = await withRecipe(path, settings, needs, async (workspace, recipe) => {
    const readNotes = await readTables(workspace, recipe, needs(recipe));
    const source = sourceFor(recipe, name);
    const written = await tableFile({ source, format }, { workspace, work: workspace.startJob() });
    return { ...written, notes: [...readNotes, ...written.notes] };
  });
  for (const note of notes) console.error(note);
  await pipeline(file.stream(), process.stdout, { end: false });
  return 0;
}
