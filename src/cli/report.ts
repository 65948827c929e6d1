import { readFile } from 'node:fs/promises';
import { QUERIES } from '../engine/queries';
import { allTables } from '../engine/run';
import { documentOf, type Viewer } from '../export/report/document';
import { gather, type Ask } from '../export/report/gather';
import { sourceFor } from '../recipe/tables';
import { withRecipe, type SessionSettings } from './session';

/** `assay report`. Returns the exit status. */
export async function writeReport(recipePath: string, viewerFile: URL, settings: SessionSettings): Promise<number> {
  const viewer = JSON.parse(await readFile(viewerFile, 'utf8')) as Viewer;
  const gathered = await withRecipe(recipePath, { ...settings, viewed: true }, allTables, (workspace, recipe) => {
    const ask: Ask = (name, input) => QUERIES[name](input as never, { workspace, work: workspace.startJob() }) as never;
    return gather(recipe, recipe, (table) => workspace.fileFor(sourceFor(recipe, table).data).name, ask);
  });
  process.stdout.write(documentOf(gathered, viewer));
  const failures = gathered.results.flatMap(({ title, outcome }) =>
    'error' in outcome ? `${title}: ${outcome.error}` : [],
  );
  for (const failure of failures) console.error(failure);
  return failures.length ? 1 : 0;
}
