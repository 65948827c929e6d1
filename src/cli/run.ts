import { pipeline } from 'node:stream/promises';
import { keyed } from '../core/records';
import { analysedTables, runRecipe } from '../engine/run';
import { jsonPieces } from './json';
import { withRecipe, type SessionSettings } from './session';

/** `assay run`. Returns the exit status. */
export async function run(recipePath: string, timings: boolean, settings: SessionSettings): Promise<number> {
  const { readNotes, results, seconds } = await withRecipe(
    recipePath,
    { ...settings, isTimed: timings },
    analysedTables,
    runRecipe,
  );
  for (const note of readNotes) console.error(note);
  const printed = keyed(Object.keys(results), (id) => ({ ...results[id], view: undefined }));
  await pipeline(jsonPieces({ results: printed, seconds: timings ? seconds : undefined }), process.stdout, {
    end: false,
  });
  return Object.values(results).some((result) => 'error' in result) ? 1 : 0;
}
