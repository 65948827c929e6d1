import { Cancelled } from '../../core/problem';
import { counted, quotedList } from '../../core/words';
import { documentOf, type Viewer } from '../../export/report/document';
import { gather } from '../../export/report/gather';
import type { TableFormat } from '../../table/write';
import { csvBlob } from '../../table/write/csv';
import { download, withoutExtension } from '../common/download';
import { nextTask } from '../common/tasks';
import { ask, type Asking } from '../engine/client';
import { namedRecipe } from '../keep/slots';
import { currentProject, fileOf, keyedRecipe, type Project } from '../state/project';
import { attempt, say } from '../state/status';
import { currentSource } from '../state/table';

const named = (ending: string) => withoutExtension(fileOf(currentProject()).name) + ending;

export function saveRecipe(): void {
  const text = `${JSON.stringify(namedRecipe(currentProject()), null, 2)}\n`;
  download(named('.recipe.json'), new Blob([text], { type: 'application/json' }));
}

export async function saveRScript(): Promise<void> {
  const [name, project] = [named('.R'), currentProject()];
  const recipe = keyedRecipe(project);
  const written = await attempt('Writing the script', (asking) => ask('scriptInR', { recipe }, asking));
  if (!written) return;
  const { script, holdsData, beside } = written;
  download(name, script);
  if (holdsData)
    say({ text: 'The script holds a copy of the data, so whoever gets it gets the data too.', isNotice: true });
  if (beside.length === 0) return;
  const saveData = () => beside.forEach((file) => download(file.name, file.bytes));
  saveData();
  // A browser may hold back a second download until the user asks for it.
  say({
    text: `The script reads ${quotedList(beside.map((file) => file.name))}. Keep ${beside.length > 1 ? 'them all' : 'the two'} in one folder.`,
    isNotice: true,
    action: { label: beside.length > 1 ? 'Save them again' : 'Save it again', act: saveData },
  });
}

/** The table on screen, or the given rows of it. */
export async function saveTable(format: TableFormat, rows?: Int32Array): Promise<void> {
  const source = currentSource();
  const ending = ` ${rows ? 'selected' : 'prepared'}.${format}`;
  const name = source.table === undefined ? named(ending) : source.table + ending;
  const written = await attempt('Writing the file', (asking) => ask('tableFile', { source, format, rows }, asking));
  if (!written) return;
  download(name, format === 'csv' ? csvBlob([written.file]) : written.file);
  for (const text of written.notes) say({ text, isNotice: true });
}

/** Runs whatever has not run yet. */
const gathered = (project: Project, { signal, onProgress }: Asking) =>
  gather(
    project.recipe,
    keyedRecipe(project),
    (table) => fileOf(project, table).name,
    (query, input, { part, parts }) => {
      const advance = (share: number) => onProgress?.((part + share) / parts);
      advance(0);
      return ask(query, input, { signal, onProgress: advance });
    },
  );

export async function saveReport(): Promise<void> {
  const [name, project] = [named(' report.html'), currentProject()];
  const file = await attempt('Writing the report', async (asking) => {
    const viewer = JSON.parse((await import('../../../dist/viewer/viewer.json?raw')).default) as Viewer;
    const report = await gathered(project, asking);
    await nextTask();
    const text = documentOf(report, viewer);
    await nextTask();
    // A blob is several times slower to encode it.
    return new Blob([new TextEncoder().encode(text)], { type: 'text/html' });
  });
  if (file) download(name, file);
}

export async function saveWordReport(): Promise<void> {
  const [name, project] = [named(' report.docx'), currentProject()];
  const written = await attempt('Writing the report', async ({ signal, onProgress }) => {
    const [{ wordFileOf }, { drawForWord }] = await Promise.all([
      import('../../export/report/word'),
      import('../image/word'),
    ]);
    const report = await gathered(project, { signal, onProgress: (share) => onProgress?.(share / 2) });
    return wordFileOf(report, (block, at, count) => {
      if (signal?.aborted) throw new Cancelled();
      onProgress?.((1 + at / count) / 2);
      return drawForWord(block);
    });
  });
  if (!written) return;
  download(name, written.file);
  if (written.undrawn)
    say({ text: `${counted(written.undrawn, 'figure')} could not be drawn. The report says which.` });
}
