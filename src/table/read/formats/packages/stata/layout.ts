import { Problem } from '../../../../../core/problem';
import { quoted } from '../../../../../core/words';
import { checkShape } from '../../../limits';
import { byteString, type ByteCursor } from '../cursor';

// The parts of a dta file, as Stata's `help dta` and its pages on earlier formats describe them. Formats 113 to 115 put
// them one after another. From 117 on they stand between tags, and there are long strings (strL).

export type StataNumberType = 'byte' | 'int' | 'long' | 'float' | 'double';

export interface StataField {
  type: StataNumberType | 'str' | 'strL';
  /** Its place and size in a row, in bytes. */
  offset: number;
  width: number;
  name: Uint8Array;
  format: string;
  /** The name of its value labels. */
  labelSet: string;
  label: Uint8Array;
}

export interface StataLayout {
  release: number;
  fields: StataField[];
  rowCount: number;
  rowBytes: number;
  data: Uint8Array;
  /** The name of the variable that `svyset` declared as the weight. */
  weight?: Uint8Array;
  /** The long strings by `strLKey`. A binary one is left out. */
  strLs: Map<number, Uint8Array | undefined>;
  /** The tables of value labels by name, unread. */
  labelSets: Map<string, ByteCursor>;
}

const FIRST_TAGGED = 117;
export const FIRST_UNICODE = 118;
const RELEASES = [113, 114, 115, 117, 118, 119];

/** The sizes in bytes of the fields that have grown over the formats. */
function sizesIn(release: number) {
  const sizes = { variableCount: release === 119 ? 4 : 2, type: release < FIRST_TAGGED ? 1 : 2 };
  return release < FIRST_UNICODE
    ? { ...sizes, rowCount: 4, fileLabelLength: 1, name: 33, format: release === 113 ? 12 : 49, label: 81 }
    : { ...sizes, rowCount: 8, fileLabelLength: 2, name: 129, format: 57, label: 321 };
}

const NUMBER_TYPES = ['byte', 'int', 'long', 'float', 'double'] as const;
const NUMBER_WIDTHS = [1, 2, 4, 4, 8];

function storageOf(file: ByteCursor, code: number, isTagged: boolean): Pick<StataField, 'type' | 'width'> {
  const place = isTagged ? 65_530 - code : code - 251;
  if (place >= 0 && place < NUMBER_TYPES.length) return { type: NUMBER_TYPES[place], width: NUMBER_WIDTHS[place] };
  if (code === 32_768) return { type: 'strL', width: 8 };
  if (code >= 1 && code <= (isTagged ? 2045 : 244)) return { type: 'str', width: code };
  throw file.faults.damaged('a variable is of no known type');
}

const keywordOf = (bytes: Uint8Array) =>
  byteString(bytes.subarray(0, bytes.includes(0) ? bytes.indexOf(0) : undefined));

/** One number for the variable and the row under which a long string is stored, both within their limits. */
export const strLKey = (variable: number, row: number) => row * 2 ** 17 + variable;

function readRelease(file: ByteCursor, name: string): number {
  const isTagged = file.skips('<stata_dta>');
  if (isTagged) file.expect('<header><release>');
  const release = isTagged ? Number(byteString(file.take(3))) : file.unsigned(1);
  if (!Number.isInteger(release) || isTagged !== release >= FIRST_TAGGED)
    throw file.faults.damaged('its header makes no sense');
  if (RELEASES.includes(release)) return release;
  throw new Problem(
    `${quoted(name)} is in Stata’s format ${release}, and Assay reads 113 to 119. In Stata, write it with saveold, and open that.`,
  );
}

function readHeader(file: ByteCursor, release: number) {
  const sizes = sizesIn(release);
  if (release < FIRST_TAGGED) {
    file.isLittleEndian = file.take(3)[0] === 2;
    const counts = { variableCount: file.unsigned(2), rowCount: file.unsigned(4) };
    // The file's label and time stamp.
    file.take(81 + 18);
    return counts;
  }
  file.expect('</release><byteorder>');
  file.isLittleEndian = file.skips('LSF');
  file.expect(`${file.isLittleEndian ? '' : 'MSF'}</byteorder><K>`);
  const variableCount = file.unsigned(sizes.variableCount);
  file.expect('</K><N>');
  const rowCount = file.unsigned(sizes.rowCount);
  file.expect('</N><label>');
  file.take(file.unsigned(sizes.fileLabelLength));
  file.expect('</label><timestamp>');
  file.take(file.unsigned(1));
  file.expect('</timestamp></header><map>');
  // Some writers get the map's offsets wrong, and the parts can be found without them.
  file.take(14 * 8);
  file.expect('</map>');
  return { variableCount, rowCount };
}

/** Reads a part, and the tags round it if the format has them. */
function section<Content>(file: ByteCursor, release: number, tag: string, read: () => Content): Content {
  if (release >= FIRST_TAGGED) file.expect(`<${tag}>`);
  const content = read();
  if (release >= FIRST_TAGGED) file.expect(`</${tag}>`);
  return content;
}

function readFields(file: ByteCursor, release: number, count: number): StataField[] {
  const sizes = sizesIn(release);
  const each = <Item>(tag: string, read: () => Item) => section(file, release, tag, () => file.list(count, read));
  const storages = each('variable_types', () => storageOf(file, file.unsigned(sizes.type), release >= FIRST_TAGGED));
  const names = each('varnames', () => file.take(sizes.name));
  section(file, release, 'sortlist', () => file.take(sizes.variableCount * (count + 1)));
  const formats = each('formats', () => keywordOf(file.take(sizes.format)));
  const labelSets = each('value_label_names', () => keywordOf(file.take(sizes.name)));
  const labels = each('variable_labels', () => file.take(sizes.label));
  let end = 0;
  return storages.map((storage, at) => ({
    ...storage,
    offset: (end += storage.width) - storage.width,
    name: names[at],
    format: formats[at],
    labelSet: labelSets[at],
    label: labels[at],
  }));
}

/** Passes the characteristics, of which only the survey weight matters. */
function readWeight(file: ByteCursor, release: number): Uint8Array | undefined {
  const size = sizesIn(release).name;
  let weight: Uint8Array | undefined;
  function read(length: number) {
    const entry = file.take(length);
    const [owner, name] = [0, size].map((start) => keywordOf(entry.subarray(start, start + size)));
    if (owner === '_dta' && name === '_svy_wvar') weight = entry.subarray(2 * size);
  }
  if (release < FIRST_TAGGED) {
    while (file.unsigned(1) !== 0) read(file.unsigned(4));
    file.take(4);
  } else {
    for (; file.skips('<ch>'); file.expect('</ch>')) read(file.unsigned(4));
  }
  return weight;
}

const BINARY_STRL = 129;

function readStrLs(file: ByteCursor, release: number): StataLayout['strLs'] {
  const strLs: StataLayout['strLs'] = new Map();
  while (release >= FIRST_TAGGED && file.skips('GSO')) {
    const key = strLKey(file.unsigned(4), file.unsigned(sizesIn(release).rowCount));
    const [kind, bytes] = [file.unsigned(1), file.take(file.unsigned(4))];
    // Writers may mark plain text as binary, so only zero bytes within it count.
    strLs.set(key, kind === BINARY_STRL && bytes.subarray(0, -1).includes(0) ? undefined : bytes);
  }
  return strLs;
}

function readLabelSets(file: ByteCursor, release: number): StataLayout['labelSets'] {
  const labelSets: StataLayout['labelSets'] = new Map();
  while (release < FIRST_TAGGED ? file.left > 0 : file.skips('<lbl>')) {
    const [length, name] = [file.unsigned(4), keywordOf(file.take(sizesIn(release).name))];
    file.take(3);
    labelSets.set(name, file.part(length));
    if (release >= FIRST_TAGGED) file.expect('</lbl>');
  }
  return labelSets;
}

export function readLayout(file: ByteCursor, name: string): StataLayout {
  const release = readRelease(file, name);
  const { variableCount, rowCount } = readHeader(file, release);
  checkShape(0, variableCount);
  const fields = readFields(file, release, variableCount);
  const rowBytes = fields.reduce((sum, { width }) => sum + width, 0);
  const weight = section(file, release, 'characteristics', () => readWeight(file, release));
  const data = section(file, release, 'data', () => file.take(rowCount * rowBytes));
  checkShape(rowCount, variableCount);
  const strLs = section(file, release, 'strls', () => readStrLs(file, release));
  const labelSets = section(file, release, 'value_labels', () => readLabelSets(file, release));
  if (release >= FIRST_TAGGED) file.expect('</stata_dta>');
  return { release, fields, rowCount, rowBytes, data, weight, strLs, labelSets };
}
