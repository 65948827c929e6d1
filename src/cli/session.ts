import { dirname, resolve } from 'node:path';
import { freeName, quotedList } from '../core/words';
import { hasLooseChoices, heldToItsData } from '../engine/own-data';
import { unlessProblem } from '../engine/picks';
import { Pool } from '../engine/pool';
import { aboutTable } from '../engine/run';
import { Workspace } from '../engine/workspace';
import { isProjectFile, openBundle } from '../recipe/bundle';
import { sizeOfFiles } from '../recipe/files';
import { readRecipe } from '../recipe/load';
import { picksIn } from '../recipe/picks';
import type { Data, Recipe } from '../recipe/recipe';
import { tablesBehind } from '../recipe/table-graph';
import { dataOf, filesOf, mapData } from '../recipe/tables';
import type { DataFile } from '../table/read';
import { openFromDisk } from './open-file';
import { otherData } from './other-data';
import { threadsOf } from './spawn';

export interface SessionSettings {
  /** Each `--data`: files in place of the recipe's own. */
  data: readonly string[];
  workers: number;
  workerScript: URL;
  /** The workers load before anything else, so that their start is not charged to whatever comes first. */
  isTimed?: boolean;
  /** The results’ pictures are wanted too. */
  viewed?: boolean;
}

/** From this size on, reading needs the pool, so its threads start at once. */
const LARGE_FILE = 2 ** 20;

/** A recipe, and its own data files, which lie beside it or inside its project file. */
interface Opened {
  recipe: Recipe;
  fileAt: (path: string) => Promise<DataFile>;
  isOwnFile: (given: string, own: string) => boolean;
}

async function openRecipe(path: string): Promise<Opened> {
  const given = await openFromDisk(path, 'recipe');
  if (isProjectFile(given.name)) return { ...(await openBundle(given)), isOwnFile: () => false };
  const beside = (file: string) => resolve(dirname(path), file);
  return {
    recipe: await readRecipe(given.bytes, given.name),
    fileAt: (file) => openFromDisk(beside(file), 'data file'),
    isOwnFile: (other, own) => resolve(other) === beside(own),
  };
}

/** A recipe that lacks fingerprints takes them from its own data, if that can still be read, before it meets `--data`. */
async function heldToOwnData(workspace: Workspace, { recipe, fileAt }: Opened, replaced: ReadonlyMap<string, Data>) {
  const unread = new Map<string, string>();
  for (const file of new Set([...replaced.values()].map((data) => data.file))) {
    const own = await fileAt(file).catch(unlessProblem);
    if (own) workspace.addFile(file, own);
  }
  for (const [table, data] of replaced)
    if (!(await workspace.read(data, workspace.startJob()).catch(unlessProblem))) unread.set(table, data.file);
  const held = await heldToItsData(workspace, recipe, workspace.startJob());
  const blind = picksIn(held).filter(({ step }) => !step.off && !step.fingerprint);
  const lacked = new Set(
    blind.flatMap(({ table }) => tablesBehind(held, table).flatMap((name) => unread.get(name) ?? [])),
  );
  if (lacked.size > 0)
    console.error(
      `Rows are picked by their numbers alone, since ${quotedList([...lacked])} cannot be read to tell which they were.`,
    );
  return held;
}

/** Runs `act` with a recipe, and an engine that has the files of the tables that it `needs`. No other file is opened. */
export async function withRecipe<Output>(
  path: string,
  { data: flags, workers, workerScript, isTimed, viewed = false }: SessionSettings,
  needs: (recipe: Recipe) => readonly string[],
  act: (workspace: Workspace, recipe: Recipe) => Promise<Output>,
): Promise<Output> {
  const opened = await openRecipe(path);
  const { recipe, fileAt, isOwnFile } = opened;
  const [others, needed] = [otherData(flags, recipe), needs(recipe)];
  const used = new Set(needed.map((table) => others.get(table)));
  for (const other of new Set(others.values()))
    if (!used.has(other)) console.error(`${other} is not read, since this command does not need its table.`);
  const files = new Map<string, DataFile>();
  /** The tables that meet other data, as the recipe has them, and what the engine calls the files that they get. */
  const [replaced, keys] = [new Map<string, Data>(), new Map<string, string>()];
  for (const [table, data] of dataOf(recipe)) {
    if (!needed.includes(table)) continue;
    const other = others.get(table);
    const isReplaced = other !== undefined && !isOwnFile(other, data.file);
    const key = isReplaced ? freeName(other, (name) => filesOf(recipe).includes(name)) : data.file;
    if (isReplaced) replaced.set(table, data);
    keys.set(table, key);
    const open = () => (isReplaced ? openFromDisk(other, 'data file') : fileAt(data.file));
    if (!files.has(key)) files.set(key, await aboutTable(recipe, table, open));
  }
  const pool = new Pool(workers, threadsOf(workerScript));
  try {
    if (isTimed) await pool.warm();
    else if (sizeOfFiles(files) > LARGE_FILE) void pool.warm();
    const workspaceWithFiles = () => {
      const workspace = new Workspace(pool, { viewed });
      for (const [key, file] of files) workspace.addFile(key, file);
      return workspace;
    };
    // In a workspace apart, so that the old data does not stay in memory.
    const isLoose = replaced.size > 0 && hasLooseChoices(recipe);
    const held = isLoose ? await heldToOwnData(workspaceWithFiles(), opened, replaced) : recipe;
    const withOtherData = mapData(held, (data, table) =>
      replaced.has(table) ? { ...data, file: keys.get(table)! } : data,
    );
    return await act(workspaceWithFiles(), withOtherData);
  } finally {
    pool.close();
  }
}
