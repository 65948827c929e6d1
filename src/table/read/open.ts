import { LIMITS, MEGABYTE } from '../../core/limits';
import { bytesOf } from '../../core/memory';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { openCsv } from './csv/source';
import type { DataFile } from './data-file';
import type { DeclaredTable } from './declared';
import { openPackage } from './formats/packages';
import { openParquet } from './formats/parquet';
import { checkBytes, checkFile } from './limits';
import type { ReadOptions } from './options';
import { sheetSource, type Loading, type Sheet } from './sheet';
import { binaryFormat, notATable, packingOf, textFormat } from './signature';
import type { Source } from './source';
import { LIBRARY_COST, notUtf8, transcoded, type Text } from './text';

const LOADERS = {
  xlsx: () => import('./formats/xlsx'),
  arff: () => import('./formats/arff'),
  json: () => import('./formats/json'),
};

const loadSheet = defineTask(
  'load sheet',
  async ({ format, ...loading }: Loading & { format: keyof typeof LOADERS }): Promise<Sheet> =>
    (await LOADERS[format]()).load(loading),
);

export interface Opening {
  /** The file turned out not to be UTF-8. */
  needsDetection: boolean;
  isPreview: boolean;
}

const FIRST_BYTES = 2 ** 14;
const PREVIEW_BYTES = 8 * MEGABYTE;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** Text may have a stray control character. UTF-16 and what is no text at all have many. */
const isBinary = (bytes: Uint8Array) => bytes.filter((byte) => byte < 9).length > 1 + bytes.length / 100;

const startOf = (blob: Blob) => bytesOf(blob.slice(0, FIRST_BYTES));

const textFrom = ({ bytes, readInto, ...rest }: Text, start: number): Text => ({
  ...rest,
  bytes: bytes.slice(start),
  readInto: readInto && ((target, position) => readInto(target, start + position)),
});

async function openUnpacked(
  file: DataFile,
  options: ReadOptions,
  { needsDetection, isPreview }: Opening,
  work: Work,
): Promise<Source | DeclaredTable> {
  const { name, bytes, readInto } = file;
  const load = async (format: keyof typeof LOADERS, blob: Blob) => {
    const loading = { format, name, bytes: await bytesOf(blob), sheet: options.sheet, isPreview };
    const isLight = format === 'arff' || format === 'json';
    return runOne(work, loadSheet, loading, isLight ? 40 * blob.size : LIBRARY_COST);
  };

  let first = await startOf(bytes);
  const binary = binaryFormat(name, first);
  if (binary === 'parquet') return openParquet(file, isPreview, work);
  if (binary === 'spss' || binary === 'stata')
    return openPackage({ format: binary, name, encoding: options.encoding, isPreview }, bytes, work);
  if (binary) return sheetSource(await load(binary, bytes), options.header);

  let text: Text | undefined = { bytes, readInto, encoding: 'utf-8', remarks: [] };
  if (needsDetection || options.encoding) {
    const isCut = isPreview && !/\.(arff|(nd)?jsonl?)$/i.test(name);
    text = await transcoded(isCut ? bytes.slice(0, PREVIEW_BYTES) : bytes, options.encoding, work);
    if (!text) throw notATable(name);
    first = await startOf(text.bytes);
  } else if (isBinary(first)) throw notUtf8();
  if (isBinary(first)) {
    if (!options.encoding) throw notATable(name);
    throw new Problem(
      `${quoted(name)} is not text in ${options.encoding}. Choose another encoding, or let Assay guess it.`,
    );
  }
  if (BYTE_ORDER_MARK.every((byte, at) => first[at] === byte)) text = textFrom(text, BYTE_ORDER_MARK.length);

  const format = textFormat(name, new TextDecoder().decode(first));
  if (format === 'csv') return openCsv(text, options);
  checkBytes(`${quoted(name)} has`, text.bytes.size, LIMITS.textBytes);
  const { facts, columns } = await load(format, text.bytes);
  return sheetSource({
    columns,
    facts: { ...facts, encoding: text.encoding, checks: text.checks, remarks: [...text.remarks, ...facts.remarks] },
  });
}

/** Opens a file of any format, packed or not. `work` covers what must be done before any row can be read. */
export async function openFile(file: DataFile, options: ReadOptions, opening: Opening, work: Work) {
  checkFile(file.name, file.bytes);
  if (!(await packingOf(file.bytes))) return openUnpacked(file, options, opening, work);
  const { unpackArchive } = await import('./archive');
  const [unpacking, rest] = work.split([1, 1]);
  const { file: table, sheet, choice } = await unpackArchive(file, options.sheet, unpacking);
  const opened = await openUnpacked(table, { ...options, sheet }, opening, rest);
  Object.assign(opened.facts, choice(opened.facts));
  return opened;
}
