import { openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { keyed } from '../core/options';
import { Problem } from '../core/problem';
import { Pool } from '../engine/pool';
import { runRecipe } from '../engine/run';
import { Workspace } from '../engine/workspace';
import { loadRecipe } from '../recipe/load';
import { threadsOf } from './spawn';

export interface RunSettings {
  data?: string;
  workers: number;
  timings: boolean;
  workerScript: URL;
}

/** From this size on, reading needs the pool, so its threads start at once. */
const LARGE_FILE = 2 ** 20;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'you may not read it. Check its permissions',
};

async function open(path: string, what: string): Promise<Blob> {
  try {
    // Only a plain file can be read in slices. A pipe is read whole.
    return (await stat(path)).isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Problem(`Cannot open the ${what} ${path}: ${REASONS[code] ?? message}.`);
  }
}

/** `assay run`. Returns the exit status. */
export async function run(recipePath: string, { data, workers, timings, workerScript }: RunSettings): Promise<number> {
  const recipe = loadRecipe(await (await open(recipePath, 'recipe')).text(), basename(recipePath));
  const dataPath = data ?? resolve(dirname(recipePath), recipe.data.file);
  const bytes = await open(dataPath, 'data file');

  const pool = new Pool(workers, threadsOf(workerScript));
  try {
    if (bytes.size > LARGE_FILE) pool.warm();
    const workspace = new Workspace(pool, { viewed: false });
    workspace.addFile(recipe.data.file, { name: basename(dataPath), bytes });
    const { readNotes, results, seconds } = await runRecipe(workspace, recipe);
    for (const note of readNotes) console.error(note);
    const printed = keyed(Object.keys(results), (id) => ({ ...results[id], view: undefined }));
    console.log(JSON.stringify({ results: printed, seconds: timings ? seconds : undefined }, null, 2));
    return Object.values(results).some((result) => 'error' in result) ? 1 : 0;
  } finally {
    pool.close();
  }
}
