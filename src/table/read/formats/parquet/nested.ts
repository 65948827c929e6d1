import type { DecodedArray, SchemaTree } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { checkLimit, LIMITS } from '../../../../core/limits';
import { quoted } from '../../../../core/words';
import type { Running } from '../../../../core/work';
import { sumBy } from '../../../../numeric/summary';
import { checkBytes } from '../../limits';
import { demand } from './faults';
import type { LoadedChunk, LoadedField } from './field';
import { countOf } from './flat';
import { decodeHybrid } from './hybrid';
import { numberTypeOf } from './numbers';
import { isIndexed, pagesOf } from './pages';
import { textOrBytes, type Levels } from './texts';
import { decodeIndices, physicalValues, type Encoded } from './values';

const ROWS_A_TURN = 2000;

const exactly = (value: bigint) => (Number.isSafeInteger(Number(value)) ? Number(value) : String(value));

const withoutBigInts = (_: string, part: unknown) => (typeof part === 'bigint' ? exactly(part) : part);

/** The values as JSON will show them. */
function logicalValues(encoded: Encoded, schemaPath: SchemaTree[], { codec }: LoadedChunk): DecodedArray {
  const { element, path } = schemaPath.at(-1)!;
  const values = physicalValues(encoded, element);
  if (element.converted_type === 'BSON') return Array.from(values as Uint8Array[], textOrBytes);
  const type = numberTypeOf(element);
  if (type?.kind === 'number' || type?.kind === 'duration') {
    const numbers = new Float64Array(values.length);
    type.convert(values, numbers);
    return numbers;
  }
  const parsers = DEFAULT_PARSERS;
  const converted = convert(values, { element, type: element.type!, pathInSchema: path, schemaPath, codec, parsers });
  return typeof converted[0] === 'bigint' ? Array.from(converted as BigInt64Array, exactly) : converted;
}

/** A leaf's values, with the levels that say where each belongs. */
function* decodeLeaf(chunk: LoadedChunk, leaf: SchemaTree[]) {
  const pages = pagesOf(chunk, leaf);
  const [mostRepeated, mostDefined] = [getMaxRepetitionLevel(leaf), getMaxDefinitionLevel(leaf)];
  const repetitionLevels = new Uint32Array(mostRepeated && chunk.valueCount);
  const definitionLevels = new Uint32Array(mostDefined && chunk.valueCount);
  const data: DecodedArray[] = [];
  let dictionary: DecodedArray = [];
  let [start, numRows] = [0, 0];
  for (const page of pages) {
    const { repetitions, definitions, values: bytes } = page.open();
    const { encoding } = page;
    if (page.isDictionary) {
      dictionary = logicalValues({ bytes, encoding, count: page.count }, leaf, chunk);
      continue;
    }
    /** How many of the page's levels are the one `wanted`. */
    function readLevels(from: Uint8Array | undefined, most: number, into: Uint32Array, wanted: number): number {
      if (!from) return page.count;
      const levels = decodeHybrid(from, 32 - Math.clz32(most), new Int32Array(page.count));
      into.set(levels, start);
      return countOf(levels, wanted);
    }
    numRows += readLevels(repetitions, mostRepeated, repetitionLevels, 0);
    const count = readLevels(definitions, mostDefined, definitionLevels, mostDefined);
    start += page.count;
    if (count && isIndexed(page)) {
      const indices = decodeIndices(bytes, new Int32Array(count));
      demand(indices.every((index) => index >= 0 && index < dictionary.length));
      data.push(Array.from(indices, (index) => dictionary[index]));
    } else if (count) data.push(logicalValues({ bytes, encoding, count }, leaf, chunk));
    yield;
  }
  return { data, skipped: 0, numRows, repetitionLevels, definitionLevels };
}

/** Lists, maps and structures, as the codes of their JSON texts. */
export function* decodeNested({ name, leaves, groups }: LoadedField, levels: Levels, codes: Int32Array): Running<void> {
  // A replacer is slow, and only a variant's own numbers still need one.
  const hasVariant = leaves.flat().some(({ element }) => element.logical_type?.type === 'VARIANT');
  const textOf = (value: unknown) =>
    typeof value === 'string' ? value : JSON.stringify(value, hasVariant ? withoutBigInts : undefined);
  let [row, letters] = [0, 0];
  for (const { rows, chunks } of groups) {
    checkLimit(
      sumBy(chunks, ({ valueCount }) => valueCount),
      LIMITS.nestedValues,
      (count) => `The lists or structures in ${quoted(name)} have ${count} values in one row group`,
      'Save the table without that column, or in smaller row groups, and open that',
    );
    const columns: Parameters<typeof assembleColumn>[1] = new Map();
    for (const [at, leaf] of leaves.entries()) {
      const decoded = yield* decodeLeaf(chunks[at], leaf);
      demand(decoded.numRows >= rows);
      columns.set(leaf.at(-1)!.path.join('.'), decoded);
    }
    for (const value of assembleColumn(leaves[0][1], columns, DEFAULT_PARSERS, 0, rows)) {
      const text = value === null || value === undefined ? '' : textOf(value);
      checkBytes(`As text, ${quoted(name)} has at least`, (letters += text.length), LIMITS.textBytes);
      codes[row++] = levels.codeOf(text);
      if (row % ROWS_A_TURN === 0) yield row / codes.length;
    }
  }
}
