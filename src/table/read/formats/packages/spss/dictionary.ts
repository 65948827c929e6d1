import { byteString, type ByteCursor } from '../cursor';
import type { Decoding } from '../decoding';
import { LONGEST_SEGMENT, type Records, type VariableRecord } from './records';

// What the extension records add to the variables: the encoding, long names, and all that concerns long strings.

const SUBTYPES = {
  integers: 3,
  floats: 4,
  longNames: 13,
  veryLongStrings: 14,
  encoding: 20,
  longStringLabels: 21,
  longStringMissing: 22,
};

export interface SpssVariable extends VariableRecord {
  name: string;
  /** A string of over 255 bytes is stored as several variables, which follow each other. Any other is its own one. */
  segments: VariableRecord[];
}

/** Code pages that iconv-lite knows by no name of the form cp1250 or windows-1250. */
const CODE_PAGES = new Map([
  [819, 'iso-8859-1'],
  [932, 'cp932'],
  [936, 'gbk'],
  [949, 'cp949'],
  [950, 'big5'],
  [9066, 'cp874'],
  [10_000, 'macintosh'],
  [20_866, 'koi8-r'],
  [51_932, 'euc-jp'],
  [51_949, 'cp949'],
  [54_936, 'gb18030'],
  [65_001, 'utf-8'],
]);
const ISO_8859 = 28_590;

function codePageName(page: number): string | undefined {
  if (page >= 1250 && page <= 1258) return `windows-${page}`;
  if (page > ISO_8859 && page <= ISO_8859 + 16) return `iso-8859-${page - ISO_8859}`;
  // Old versions wrote 2, for ASCII, whatever they used.
  return CODE_PAGES.get(page) ?? (page >= 437 && page <= 874 ? `cp${page}` : undefined);
}

const keyOf = (bytes: Uint8Array) => byteString(bytes).replace(/[ \0]+$/, '');

export function declaredEncoding({ extensions }: Records): string | undefined {
  const named = extensions.get(SUBTYPES.encoding);
  if (named?.left) return keyOf(named.take(Math.min(named.left, 40))).toLowerCase();
  const integers = extensions.get(SUBTYPES.integers);
  return integers?.left === 32 ? codePageName(integers.list(8, () => integers.int32())[7]) : undefined;
}

/** The number that stands for a missing one in any variable. */
export function systemMissing({ extensions }: Records): number {
  const floats = extensions.get(SUBTYPES.floats);
  return floats?.left === 24 ? floats.float64() : -Number.MAX_VALUE;
}

const [TAB, EQUALS] = [0x09, 0x3d];

/** The values of `NAME=value` pairs by short name. SPSS can repeat a short name, so each has its values in order. */
function pairsIn(record: ByteCursor | undefined): Map<string, Uint8Array[]> {
  const pairs = new Map<string, Uint8Array[]>();
  while (record?.left) {
    const tab = record.bytes.indexOf(TAB, record.at);
    const pair = record.take(tab < 0 ? record.left : tab - record.at);
    record.skips('\t');
    const equals = pair.subarray(0, 9).indexOf(EQUALS);
    if (equals < 0) continue;
    const [key, value] = [keyOf(pair.subarray(0, equals)).toUpperCase(), pair.subarray(equals + 1)];
    if (!pairs.get(key)?.push(value)) pairs.set(key, [value]);
  }
  return pairs;
}

/** A very long string gets a segment for every 252 bytes of its width, though each holds 255. */
const WIDTH_A_SEGMENT = 252;

function joinSegments(file: ByteCursor, { variables, extensions }: Records, decoding: Decoding): SpssVariable[] {
  const [names, widths] = [SUBTYPES.longNames, SUBTYPES.veryLongStrings].map((type) => pairsIn(extensions.get(type)));
  const entries: SpssVariable[] = [];
  for (let at = 0; at < variables.length;) {
    const first = variables[at];
    const key = keyOf(first.shortName).toUpperCase();
    const given = first.width === LONGEST_SEGMENT ? widths.get(key)?.shift() : undefined;
    const width = given ? Number(keyOf(given.subarray(0, 8))) : first.width;
    const count = width > LONGEST_SEGMENT ? Math.ceil(width / WIDTH_A_SEGMENT) : 1;
    const segments = variables.slice(at, (at += count));
    const isSound = segments.length === count && segments.slice(0, -1).every((each) => each.width === LONGEST_SEGMENT);
    if (!isSound || !Number.isInteger(width) || width < first.width)
      throw file.faults.damaged('the parts of a very long string do not add up');
    entries.push({ ...first, width, segments, name: decoding.text(names.get(key)?.shift() ?? first.shortName) });
  }
  return entries;
}

const takeCounted = (record: ByteCursor) => record.take(record.int32());

function readLongMissing(record: ByteCursor): Uint8Array[] {
  const [count, length] = [record.unsigned(1), record.int32()];
  const lengthField = byteString(record.bytes.subarray(record.at - 4, record.at));
  return record.list(count, () => {
    // Old versions of PSPP repeat the length before each value.
    record.skips(lengthField);
    return record.take(length);
  });
}

/** The variables as the user of SPSS sees them. */
export function spssVariablesOf(file: ByteCursor, records: Records, decoding: Decoding): SpssVariable[] {
  const entries = joinSegments(file, records, decoding);
  // Writers differ in whether these records use the long name or the short one.
  const byName = new Map([
    ...entries.map((entry) => [keyOf(entry.shortName).toUpperCase(), entry] as const),
    ...entries.map((entry) => [entry.name.toUpperCase(), entry] as const),
  ]);
  const stringNamed = (record: ByteCursor) => {
    const entry = byName.get(decoding.text(takeCounted(record)).toUpperCase());
    return entry?.width ? entry : undefined;
  };
  for (const record = records.extensions.get(SUBTYPES.longStringLabels); record?.left;) {
    const entry = stringNamed(record);
    record.take(4);
    const labels = record.list(record.int32(), () => ({ value: takeCounted(record), label: takeCounted(record) }));
    if (entry) entry.valueLabels = labels;
  }
  for (const record = records.extensions.get(SUBTYPES.longStringMissing); record?.left;) {
    const [entry, missing] = [stringNamed(record), readLongMissing(record)];
    if (entry) entry.missing = missing;
  }
  return entries;
}
