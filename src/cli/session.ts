import { closeSync, fstatSync, openAsBlob, openSync, readSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { isProblem, Problem } from '../core/problem';
import { quoted } from '../core/words';
import { hasLooseChoices, heldToItsData } from '../engine/own-data';
import { Pool } from '../engine/pool';
import { Workspace } from '../engine/workspace';
import { isProjectFile, unpack } from '../recipe/bundle';
import { readRecipe } from '../recipe/load';
import { picksIn } from '../recipe/picks';
import type { Recipe } from '../recipe/recipe';
import { filesOf } from '../recipe/tables';
import type { DataFile } from '../table/read';
import { threadsOf } from './spawn';

export interface Settings {
  /** In place of the recipe's data file. */
  data?: string;
  workers: number;
  workerScript: URL;
  /** The workers load before anything else, so that their start is not charged to whatever comes first. */
  isTimed?: boolean;
  /** The results’ pictures are wanted too. */
  viewed?: boolean;
}

/** From this size on, reading needs the pool, so its threads start at once. */
const LARGE_FILE = 2 ** 20;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'you may not read it. Check its permissions',
};

/** Like a Blob, it refuses a file that has changed since it was `opened`. */
const readerOf =
  (path: string, opened: Stats): DataFile['readInto'] =>
  (target, position) => {
    const file = openSync(path, 'r');
    try {
      let filled = 0;
      for (let got = -1; got !== 0 && filled < target.length; filled += got)
        got = readSync(file, target, filled, target.length - filled, position + filled);
      const { size, mtimeMs } = fstatSync(file);
      if (filled < target.length || size !== opened.size || mtimeMs !== opened.mtimeMs)
        throw new Problem(`${path} changed while it was being read. Run this again once it is complete.`);
    } finally {
      closeSync(file);
    }
  };

export async function openFile(path: string, what: string): Promise<DataFile> {
  try {
    // Only a plain file can be read in slices. A pipe is read whole.
    const [name, stats] = [basename(path), await stat(path)];
    if (!stats.isFile()) return { name, bytes: new Blob([await readFile(path)]), isOnDisk: false };
    return { name, bytes: await openAsBlob(path), isOnDisk: true, readInto: readerOf(path, stats) };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Problem(`Cannot open the ${what} ${path}: ${REASONS[code] ?? message}.`);
  }
}

/** A recipe that lacks fingerprints takes them from its own data, if that can still be read, before it meets `--data`. */
async function heldToOwnData(workspace: Workspace, recipe: Recipe, ownFile: () => Promise<DataFile>): Promise<Recipe> {
  try {
    workspace.addFile(recipe.data.file, await ownFile());
    return await heldToItsData(workspace, recipe, workspace.startJob());
  } catch (error) {
    if (!isProblem(error)) throw error;
    if (picksIn(recipe).some(({ step }) => !step.off && !step.fingerprint))
      console.error(
        `Rows are picked by their numbers alone, since ${quoted(recipe.data.file)} cannot be read to tell which they were.`,
      );
    return recipe;
  }
}

/** Runs `act` with a recipe, and an engine that has its data. */
export async function withRecipe<Output>(
  path: string,
  { data, workers, workerScript, isTimed, viewed = false }: Settings,
  act: (workspace: Workspace, recipe: Recipe) => Promise<Output>,
): Promise<Output> {
  const given = await openFile(path, 'recipe');
  const bundle = isProjectFile(given.name) ? await unpack(given) : undefined;
  const recipe = bundle?.recipe ?? (await readRecipe(given.bytes, given.name));
  const ownPath = resolve(dirname(path), recipe.data.file);
  const ownFile = async () => bundle?.file ?? openFile(ownPath, 'data file');
  const file = await (data === undefined ? ownFile() : openFile(data, 'data file'));
  const isReplaced = data !== undefined && (bundle !== undefined || resolve(data) !== ownPath);
  const pool = new Pool(workers, threadsOf(workerScript));
  try {
    if (isTimed) await pool.warm();
    else if (file.bytes.size > LARGE_FILE) void pool.warm();
    const workspace = new Workspace(pool, { viewed });
    for (const other of filesOf(recipe).filter((each) => each !== recipe.data.file))
      workspace.addFile(other, await openFile(resolve(dirname(path), other), 'data file'));
    const held = isReplaced && hasLooseChoices(recipe) ? await heldToOwnData(workspace, recipe, ownFile) : recipe;
    workspace.addFile(recipe.data.file, file);
    return await act(workspace, held);
  } finally {
    pool.close();
  }
}
