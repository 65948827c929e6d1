import { LIMITS } from '../../../core/limits';
import { bytesOf } from '../../../core/memory';
import { Problem } from '../../../core/problem';
import { counted, quoted, whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import { cellsOf } from '../cells';
import type { SettingCheck } from '../evidence';
import { filledLengthOf } from '../layout/rows';
import { checkShape, fitsShape } from '../limits';
import type { ReadOptions } from '../options';
import { headRows, type RowBlock, type Request, type Source } from '../source';
import type { Text } from '../text';
import { readBlock, type RowFault } from './block';
import { chunkBytes, ChunkReader, chunksOf, lineAt, rowTooLong } from './chunks';
import { checkSeparator, guessSeparator } from './separator';
import { slicerOf, textsOfRow } from './slices';
import { storesFor, type Stores } from './stores';
import { CR, LF, rowCountIn, tokenize, withLineEnd, type Dialect } from './tokens';

const QUOTES = { double: 34, single: 39, none: -1 };
const HEAD_BYTES = 2 ** 16;
const NANOSECONDS_A_BYTE = 5;

const dialectOf = (separator: string, { quote = 'double' }: ReadOptions): Dialect => ({
  separator: separator === 'none' ? -1 : separator.charCodeAt(0),
  quote: QUOTES[quote],
});

/** Long rows each say more about the separator, and cost more to split. */
const rowsToGuessFrom = (head: Uint8Array) => (head.length > HEAD_BYTES ? 12 : 40);

function splitRows(start: Uint8Array, dialect: Dialect, mostRows: (width: number) => number) {
  const tokens = tokenize(withLineEnd(start), dialect, mostRows(1));
  const { bytes, offsets, openQuote, firsts } = tokens;
  const width = Math.max(0, ...firsts.slice(1).map((first, row) => (first - firsts[row]) / 2));
  checkShape(0, width);
  const length = Math.min(rowCountIn(tokens), mostRows(width));
  const slice = slicerOf(bytes.subarray(0, offsets[length]));
  const rows = Array.from({ length }, (_, row) => textsOfRow(tokens, row, slice));
  return { rows, offsets: offsets.slice(), openQuote, hasOpenQuote: openQuote !== undefined };
}

/** The separator and the first rows. Long rows need more of the file. */
async function readHead(file: Blob, options: ReadOptions) {
  for (let size = HEAD_BYTES; ; size *= 8) {
    const all = await bytesOf(file.slice(0, size));
    const bytes = size >= file.size ? all : all.subarray(0, Math.max(all.lastIndexOf(LF), all.lastIndexOf(CR)) + 1);
    const declared = /^"?sep=([ -~\t])"?[,;\t]*[\r\n]/i.exec(String.fromCharCode(...bytes.subarray(0, 256)))?.[1];
    const given = options.separator ?? declared;
    const splitBy = (candidate: string) =>
      splitRows(bytes, dialectOf(candidate, options), () => rowsToGuessFrom(bytes));
    const { separator, rival } = given ? { separator: given, rival: undefined } : guessSeparator(splitBy);
    const head = splitRows(bytes, dialectOf(separator, options), (width) => headRows(width, options.header));
    const isEnough = head.rows.length >= headRows(Infinity, options.header);
    if (isEnough || size >= Math.min(file.size, LIMITS.lineBytes)) {
      if (bytes.length === 0 && file.size > 0) throw rowTooLong();
      return { ...head, separator, rival, checks: options.separator ? checkSeparator(splitBy, options.separator) : [] };
    }
  }
}

async function problemOf(fault: RowFault, file: Blob, width: number): Promise<Problem> {
  const line = whole(await lineAt(file, fault.offset));
  const text = quoted((await file.slice(fault.offset, fault.offset + 400).text()).split(/[\r\n]/)[0]);
  if (fault.fault === 'quote') {
    return new Problem(
      `Line ${line} opens a quote that is never closed, at ${text}. Close or remove it, or set quotes to none if the file does not use them.`,
    );
  }
  return new Problem(
    `Line ${line} has ${whole(fault.cells)} cells, but the table has ${counted(width, 'column')}: ${text}. Put quotes round cells that hold the separator, check the separator and the header row, or choose to leave out rows with too many cells.`,
  );
}

function checkQuotes(head: readonly string[][], { quote = 'double' }: ReadOptions): SettingCheck[] {
  if (quote === 'double' || !head.some((row) => row.some((cell) => /^".*"$/s.test(cell)))) return [];
  const text = `Quotes are set to ${quote}, but some cells stand in double quotes.`;
  return [{ setting: 'quote', sign: 'double', conflict: { text, isWeak: true } }];
}

export async function openCsv(text: Text, options: ReadOptions): Promise<Source> {
  const { bytes: file, encoding, remarks } = text;
  const { rows: head, offsets, openQuote, separator, rival, checks } = await readHead(file, options);
  if (openQuote !== undefined && !head.some(filledLengthOf))
    throw await problemOf({ fault: 'quote', offset: openQuote }, file, 0);
  const dialect = dialectOf(separator, options);
  const width = Math.max(0, ...head.map(({ length }) => length));
  const note =
    `The cells are taken to be separated by ${JSON.stringify(separator)}, ` +
    `but ${JSON.stringify(rival)} fits as well. If that is wrong, set the separator.`;
  async function readBlocks(request: Request, work: Work, stores?: Stores) {
    const { above, plans } = request;
    const size = chunkBytes(plans.length, file.size);
    const expectedCells = Math.min(plans.length, Math.max(...head.slice(Math.max(0, above - 1)).map(filledLengthOf)));
    const reader = new ChunkReader(text);
    const outputs = work.stream(readBlock, {
      units: chunksOf(reader, offsets[above], size, dialect),
      count: Math.ceil(file.size / size),
      shared: { ...request, stores, dialect, expectedCells, skipsLongRows: options.longRows === 'skip' },
      cost: NANOSECONDS_A_BYTE * file.size,
      movesUnits: true,
    });
    const blocks: RowBlock[] = [];
    let rowCount = 0;
    for await (const output of outputs) {
      reader.release();
      if ('fault' in output) throw await problemOf(output, file, plans.length);
      checkShape((rowCount += output.rowCount), plans.length);
      blocks.push(output);
    }
    return blocks;
  }

  return {
    facts: {
      format: 'csv',
      encoding,
      separator,
      remarks: rival ? [...remarks, { note, doubt: 'separator' }] : remarks,
      checks: [...(text.checks ?? []), ...checks, ...checkQuotes(head, options)],
    },
    head,
    sample: Array.from({ length: width }, (_, column) => cellsOf(head.length, (row) => head[row][column])),
    async read(request, work) {
      const { above, plans } = request;
      const likelyRows = ((head.length - above) * file.size) / (offsets[head.length] - offsets[above] || 1);
      const isLarge = file.size > 2 * chunkBytes(plans.length, file.size);
      if (fitsShape(likelyRows, plans.length))
        return readBlocks(request, work, isLarge ? storesFor(plans, likelyRows) : undefined);
      // A file that looks too large has its rows counted first, so that it is refused before they take any memory.
      const [counting, reading] = work.split([1, 2]);
      await readBlocks({ ...request, plans: plans.map(() => undefined), spelled: undefined }, counting);
      return readBlocks(request, reading);
    },
  };
}
