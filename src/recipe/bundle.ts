import { checkMegabytes, LIMITS } from '../core/limits';
import { bytesOf } from '../core/memory';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { defineTask } from '../core/work';
import type { DataFile } from '../table/read';
import { loadRecipe } from './load';
import type { Recipe } from './recipe';

// A project file is a zip of `recipe.json` and the data file that it names. Unzipped, it is an ordinary recipe.

const RECIPE = 'recipe.json';
const FOLDER = 'data/';
const WAY_OUT = 'Make a project of fewer rows or columns';

export interface Bundle {
  recipe: Recipe;
  file: DataFile;
}

export const isProjectFile = (name: string) => name.toLowerCase().endsWith('.assay');

const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

export const packTask = defineTask('project.pack', async ({ recipe, file }: Bundle) => {
  const { strToU8, zipSync } = await import('fflate');
  const path = FOLDER + file.name;
  const text = JSON.stringify({ ...recipe, data: { ...recipe.data, file: path } }, null, 2);
  return blobOf(zipSync({ [RECIPE]: strToU8(text), [path]: await bytesOf(file.bytes) }, { level: 1 }));
});

/** CRC-32, as a zip holds it. */
export async function checksumOf(bytes: Uint8Array): Promise<number> {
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

export async function unpack({ name, bytes }: DataFile): Promise<Bundle> {
  const { strFromU8, unzipSync } = await import('fflate');
  checkMegabytes(`${quoted(name)} has`, bytes.size, LIMITS.fileBytes, WAY_OUT);
  const zipped = await bytesOf(bytes);
  const damaged = (how: string) =>
    new Problem(`${quoted(name)} is not a whole Assay project: ${how}. Export it again.`);
  async function entry(path: string): Promise<Uint8Array> {
    let size = 0;
    let found: Uint8Array | undefined;
    const most = path === RECIPE ? LIMITS.recipeBytes : LIMITS.fileBytes;
    try {
      const isWanted = (each: { name: string; originalSize: number }) =>
        each.name === path && (size = each.originalSize) <= most;
      found = Object.values(unzipSync(zipped, { filter: isWanted })).at(0);
    } catch {
      throw damaged('it cannot be unzipped');
    }
    checkMegabytes(`${quoted(path)} in ${quoted(name)} unpacks to`, size, most, WAY_OUT);
    if (!found) throw damaged(`${quoted(path)} is not in it`);
    if (!listsChecksum(zipped, await checksumOf(found))) throw damaged(`${quoted(path)} is damaged`);
    return found;
  }
  const recipe = loadRecipe(strFromU8(await entry(RECIPE)), name);
  const file = { name: recipe.data.file.split('/').at(-1)!, bytes: blobOf(await entry(recipe.data.file)) };
  return { recipe: { ...recipe, data: { ...recipe.data, file: file.name } }, file };
}

export const unpackTask = defineTask('project.unpack', unpack);
