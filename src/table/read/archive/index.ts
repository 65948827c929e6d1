import { MEGABYTE } from '../../../core/limits';
import { Problem } from '../../../core/problem';
import { quoted, quotedList } from '../../../core/words';
import type { Work } from '../../../core/work';
import type { DataFile } from '../data-file';
import { packingOf } from '../signature';
import type { Facts } from '../source';
import { gunzip } from './gzip';
import type { Bytes } from './inflate';
import { baseName, pickTable, tablesIn } from './tables';
import { contentOf, openZip, type Zip } from './zip';

type Choice = Pick<Facts, 'sheets' | 'sheet' | 'remarks'>;

/** The file to read in place of an archive. */
export interface Unpacked {
  file: DataFile;
  /** The sheet that is asked of it. */
  sheet?: string;
  /** The archive's tables and the one that is read, given what that table says of its own sheets. */
  choice: (inner: Choice) => Choice;
}

const asItIs = (inner: Choice) => inner;

/** An archive can be made to hold itself. */
const MOST_LAYERS = 3;

/** A browser may keep a Blob on disk, so the pieces go into one as they come. */
async function gather(pieces: AsyncIterable<Bytes>, work: Work, size = Infinity): Promise<Blob> {
  const blobs: Blob[] = [];
  let waiting: Bytes[] = [];
  let [length, stored] = [0, 0];
  for await (const piece of pieces) {
    await work.pause();
    waiting.push(piece);
    if ((length += piece.length) - stored < 4 * MEGABYTE) continue;
    blobs.push(new Blob(waiting));
    [waiting, stored] = [[], length];
    work.onProgress(length / size);
  }
  return new Blob([...blobs, ...waiting]);
}

/** What was last taken out of each archive, because every change of a setting opens the file again. */
const lastUnpacked = new WeakMap<Blob, { path: string; bytes: Blob }>();

async function once(archive: Blob, path: string, unpackIt: () => Promise<Blob>): Promise<Blob> {
  const last = lastUnpacked.get(archive);
  const bytes = last?.path === path ? last.bytes : await unpackIt();
  lastUnpacked.set(archive, { path, bytes });
  return bytes;
}

/** Workbooks and other documents are zips too. */
const isDocument = ({ entries }: Zip) =>
  entries.some(({ path }) => /^\/?(_rels\/\.rels|xl\/workbook\.\w+)$/i.test(path));

function amongTables(paths: string[], path: string, isGuessed: boolean, inner: Choice): Choice {
  if (paths.length === 1) return inner;
  const own = inner.sheets && inner.sheets.length > 1 ? inner.sheets.map((sheet) => `${path}/${sheet}`) : [];
  const others = paths.filter((other) => other !== path);
  const note = `The table ${quoted(path)} is read. The archive also has ${quotedList(others)}.`;
  return {
    sheets: paths.flatMap((each) => (each === path ? [path, ...own] : each)),
    sheet: own.length ? `${path}/${inner.sheet}` : path,
    remarks: isGuessed ? [{ note, doubt: 'sheet', others }, ...inner.remarks] : inner.remarks,
  };
}

async function unpackLayer({ name, bytes }: DataFile, sheet: string | undefined, work: Work) {
  const packing = await packingOf(bytes);
  if (packing === 'gzip') {
    const content = await once(bytes, '', () => gunzip(name, bytes, (pieces) => gather(pieces, work), work));
    return { file: { name: name.replace(/(?<=.)\.gz(ip)?$/i, ''), bytes: content }, sheet, choice: asItIs };
  }
  const zip = packing && (await openZip(name, bytes));
  if (!zip || isDocument(zip)) return undefined;
  const tables = tablesIn(zip);
  const { entry, sheet: innerSheet } = pickTable(zip, tables, sheet);
  const content = await once(bytes, entry.path, () => gather(contentOf(zip, entry), work, entry.size));
  const paths = tables.map(({ path }) => path);
  return {
    file: { name: baseName(entry.path), bytes: content },
    sheet: innerSheet,
    choice: (inner: Choice) => amongTables(paths, entry.path, sheet === undefined, inner),
  };
}

/** Takes a table out of its gzip and zip layers. A workbook comes back as it is. */
export async function unpackArchive(
  file: DataFile,
  sheet: string | undefined,
  work: Work,
  depth = 0,
): Promise<Unpacked> {
  const layer = await unpackLayer(file, sheet, work);
  if (!layer) return { file, sheet, choice: asItIs };
  if (depth === MOST_LAYERS) {
    throw new Problem(`${quoted(file.name)} is packed in too many layers. Unpack it and open the table inside.`);
  }
  const inner = await unpackArchive(layer.file, layer.sheet, work, depth + 1);
  return { ...inner, choice: (choice) => layer.choice(inner.choice(choice)) };
}
