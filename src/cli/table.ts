import { pipeline } from 'node:stream/promises';
import { Problem } from '../core/problem';
import { listed, quoted } from '../core/words';
import { tableFile } from '../engine/queries/files';
import { TABLE_FORMATS } from '../table/write';
import { withRecipe, type Settings } from './session';

const MAIN_TABLE = 'main';

/** `assay table`. */
export async function table(path: string, flags: { to?: string; table?: string }, settings: Settings): Promise<number> {
  const format = TABLE_FORMATS.find((known) => known === flags.to);
  if (!format) throw new Problem(`assay table needs --to ${listed(TABLE_FORMATS, 6, 'or')}.`);
  if (flags.table !== undefined && flags.table !== MAIN_TABLE)
    throw new Problem(`The recipe has no table ${quoted(flags.table)}. Its only table is ${quoted(MAIN_TABLE)}.`);
  if (format !== 'csv' && process.stdout.isTTY)
    throw new Problem(`That format is not text. Send it to a file: add > prepared.${format}`);
  const { file, notes } = await withRecipe(path, settings, async (workspace, source) => {
    const reading = await workspace.read(source.data, workspace.startJob());
    const written = await tableFile({ source, format }, { workspace, work: workspace.startJob() });
    return { ...written, notes: [...reading.notes, ...written.notes] };
  });
  for (const note of notes) console.error(note);
  await pipeline(file.stream(), process.stdout, { end: false });
  return 0;
}
