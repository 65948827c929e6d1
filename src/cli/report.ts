import { readFile } from 'node:fs/promises';
import { Problem } from '../core/problem';
import { counted } from '../core/words';
import { QUERIES } from '../engine/queries';
import { allTables } from '../engine/run';
import { documentOf, type Viewer } from '../export/report/document';
import { gather, type Ask, type Report } from '../export/report/gather';
import { sourceFor } from '../recipe/tables';
import { withRecipe, type SessionSettings } from './session';

const NO_PICTURE = 'Left out: the command line draws no figures. Save the report from the workbench to have them.';

async function wordBytes(report: Report): Promise<Uint8Array> {
  const { wordFileOf } = await import('../export/report/word');
  const { file, undrawn } = await wordFileOf(report, async () => ({ note: NO_PICTURE }));
  if (undrawn)
    console.error(
      `The Word file leaves out ${counted(undrawn, 'figure')}, which only a browser can draw. For pictures, save it from the workbench, or use --to html.`,
    );
  return new Uint8Array(await file.arrayBuffer());
}

const htmlText = async (report: Report, viewerFile: URL) =>
  documentOf(report, JSON.parse(await readFile(viewerFile, 'utf8')) as Viewer);

/** `assay report`. Returns the exit status. */
export async function writeReport(
  recipePath: string,
  { to = 'html' }: { to?: string },
  viewerFile: URL,
  settings: SessionSettings,
): Promise<number> {
  if (to !== 'html' && to !== 'docx') throw new Problem('assay report takes --to html or docx.');
  if (to === 'docx' && process.stdout.isTTY)
    throw new Problem('That format is not text. Send it to a file: add > report.docx');
  const gathered = await withRecipe(recipePath, { ...settings, viewed: true }, allTables, (workspace, recipe) => {
    const ask: Ask = (name, input) => QUERIES[name](input as never, { workspace, work: workspace.startJob() }) as never;
    return gather(recipe, recipe, (table) => workspace.fileFor(sourceFor(recipe, table).data).name, ask);
  });
  process.stdout.write(await (to === 'docx' ? wordBytes(gathered) : htmlText(gathered, viewerFile)));
  const failures = gathered.results.flatMap(({ title, outcome }) =>
    'error' in outcome ? `${title}: ${outcome.error}` : [],
  );
  for (const failure of failures) console.error(failure);
  return failures.length ? 1 : 0;
}
