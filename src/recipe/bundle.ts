import { checkMegabytes, LIMITS } from '../core/limits';
import { bytesOf } from '../core/memory';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { defineTask } from '../core/work';
import type { DataFile } from '../table/read';
import { sizeOfFiles, withPlainNames, type WithFiles } from './files';
import { loadRecipe } from './load';
import { filesOf, mapData } from './tables';

// A project file is a zip of `recipe.json` and the data files that it names. Unzipped, it is an ordinary recipe.

const RECIPE = 'recipe.json';
const FOLDER = 'data/';
const WAY_OUT = 'Make a project of fewer rows or columns';

export const isProjectFile = (name: string) => name.toLowerCase().endsWith('.assay');

const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

export const packTask = defineTask('project.pack', async (project: WithFiles) => {
  const { strToU8, zipSync } = await import('fflate');
  const { recipe, files } = withPlainNames(project);
  checkMegabytes('The project’s data files have', sizeOfFiles(files), LIMITS.fileBytes, WAY_OUT);
  const zippedRecipe = mapData(recipe, (data) => ({ ...data, file: FOLDER + data.file }));
  const entries: Record<string, Uint8Array> = { [RECIPE]: strToU8(JSON.stringify(zippedRecipe, null, 2)) };
  for (const [name, { bytes }] of files) entries[FOLDER + name] = await bytesOf(bytes);
  return blobOf(zipSync(entries, { level: 1 }));
});

/** CRC-32, as a zip holds it. */
export async function crc32Of(bytes: Uint8Array): Promise<number> {
  const { ZipPassThrough } = await import('fflate');
  const summed = Object.assign(new ZipPassThrough(''), { ondata() {} });
  summed.push(bytes, true);
  return summed.crc;
}

const DIRECTORY_ENTRY = 0x02014b50;
const CHECKSUM_AT = 16;

/** Whether the zip's directory, which is at its end, lists this checksum. fflate does not look. */
function listsChecksum(zipped: Uint8Array, checksum: number): boolean {
  const view = new DataView(zipped.buffer);
  for (let at = zipped.length - CHECKSUM_AT - 4; at >= 0; at--)
    if (view.getUint32(at, true) === DIRECTORY_ENTRY && view.getInt32(at + CHECKSUM_AT, true) === (checksum | 0))
      return true;
  return false;
}

/** A project file's recipe, and a way to unzip the file that it calls by each path. */
export async function openBundle({ name, bytes }: DataFile) {
  const { strFromU8, unzipSync } = await import('fflate');
  checkMegabytes(`${quoted(name)} has`, bytes.size, LIMITS.fileBytes, WAY_OUT);
  const zipped = await bytesOf(bytes);
  const damaged = (how: string) =>
    new Problem(`${quoted(name)} is not a whole Assay project: ${how}. Export it again.`);
  /** The entries that `isWanted` accepts, unzipped. */
  function unzipped(isWanted: (path: string, size: number) => boolean): Uint8Array[] {
    try {
      return Object.values(unzipSync(zipped, { filter: (each) => isWanted(each.name, each.originalSize) }));
    } catch {
      throw damaged('it cannot be unzipped');
    }
  }
  function checkSize(paths: readonly string[], most: number): void {
    let total = 0;
    unzipped((path, size) => {
      if (paths.includes(path)) total += size;
      return false;
    });
    const what = paths.length === 1 ? quoted(paths[0]) : 'The data';
    checkMegabytes(`${what} in ${quoted(name)} unpacks to`, total, most, WAY_OUT);
  }
  async function entry(path: string): Promise<Uint8Array> {
    const found = unzipped((each) => each === path).at(0);
    if (!found) throw damaged(`${quoted(path)} is not in it`);
    if (!listsChecksum(zipped, await crc32Of(found))) throw damaged(`${quoted(path)} is damaged`);
    return found;
  }
  checkSize([RECIPE], LIMITS.recipeBytes);
  const recipe = loadRecipe(strFromU8(await entry(RECIPE)), name);
  checkSize(filesOf(recipe), LIMITS.fileBytes);
  const fileAt = async (path: string): Promise<DataFile> => ({
    name: path.split('/').at(-1)!,
    bytes: blobOf(await entry(path)),
  });
  return { recipe, fileAt };
}

export async function unpack(file: DataFile): Promise<WithFiles> {
  const { recipe, fileAt } = await openBundle(file);
  const files = new Map<string, DataFile>();
  for (const path of filesOf(recipe)) files.set(path, await fileAt(path));
  return withPlainNames({ recipe, files });
}

export const unpackTask = defineTask('project.unpack', unpack);
