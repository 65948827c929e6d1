import { NumberIndex } from '../../numeric/number-index';
import { cellAt, GAP, hasValues, lengthOf, type Column } from '../../table/column';
import { PLAIN_NUMBER, withLevels } from '../../table/levels';
import { TextIndex } from '../../table/text-index';

/** A key's name in this table, and in the other. */
export type KeyPair = [here: string, there: string];

export type ColumnPair = readonly [here: Column, there: Column];

export const keyPairs = (on: readonly string[] | Record<string, string>): KeyPair[] =>
  Array.isArray(on) ? on.map((name: string) => [name, name]) : Object.entries(on);

/** The shortest way to write the pairs. */
export const keysOption = (pairs: readonly KeyPair[]) =>
  pairs.every(([here, there]) => here === there) ? pairs.map(([here]) => here) : Object.fromEntries(pairs);

/** The other table's keys, numbered below `count`, and this table's under the same numbers. A gap or a stranger is GAP. */
export interface KeyCodes {
  here: Int32Array;
  there: Int32Array;
  count: number;
}

function numberCodes(here: Float64Array, there: Float64Array): KeyCodes {
  const index = new NumberIndex(there.length);
  return { there: index.codesOf(there, true), here: index.codesOf(here, false), count: index.count };
}

/** Past this many digits, two different codes could be the same number. */
export const EXACT_DIGITS = 15;

export const foldedText = (level: string) => level.normalize('NFKC').trim().replaceAll(/\s+/g, ' ').toLowerCase();

/** Printable ASCII with no space, which does not start as a number does. Most keys are such, and need only lower case. */
const SIMPLE_WORD = /^[A-Za-z][!-~]*$/;

/** A text without what differs only in letter case, spaces or leading zeros. */
export function plainSpelling(level: string): string {
  if (SIMPLE_WORD.test(level)) return level.toLowerCase();
  const text = foldedText(level);
  const unpadded = text.replace(/^0+(?=\d)/, '');
  // A code such as 12e3 is no number.
  return PLAIN_NUMBER.test(text) && !text.includes('e') && unpadded.length <= EXACT_DIGITS
    ? String(Number(text))
    : /^\d+$/.test(text)
      ? unpadded
      : text;
}

/** Codes for a column's own distinct values. */
interface OwnCodes {
  codes: Int32Array;
  count: number;
}

function ownCodes(column: Column): OwnCodes {
  if (column.type === 'category') return { codes: column.codes, count: column.levels.length };
  const index = new NumberIndex(column.values.length);
  return { codes: index.codesOf(column.values, true), count: index.count };
}

const UNSEEN = -2;

/** Each row's code, which `codeOf` gives once for each distinct value, from its plain spelling. */
function spelledCodes(column: Column, { codes, count }: OwnCodes, codeOf: (spelling: string) => number): Int32Array {
  const newCodes = new Int32Array(count).fill(UNSEEN);
  const spelled = new Int32Array(codes.length).fill(GAP);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code === GAP) continue;
    if (newCodes[code] === UNSEEN) {
      const spelling = plainSpelling(String(cellAt(column, row)));
      newCodes[code] = spelling ? codeOf(spelling) : GAP;
    }
    spelled[row] = newCodes[code];
  }
  return spelled;
}

function looseCodes(here: Column, there: Column): KeyCodes {
  const own = ownCodes(there);
  const index = new TextIndex(own.count);
  return {
    there: spelledCodes(there, own, (spelling) => index.add(spelling)),
    here: spelledCodes(here, ownCodes(here), (spelling) => index.find(spelling)),
    count: index.texts.length,
  };
}

/** Keys of different types match nowhere, unless loosely. A column with no values has its type only by default. */
export const typesClash = ([here, there]: ColumnPair) =>
  here.type !== there.type && hasValues(here) && hasValues(there);

function codesOfPair(here: Column, there: Column, loosely: boolean): KeyCodes {
  if (here.type !== 'category' && there.type === here.type) return numberCodes(here.values, there.values);
  if (loosely) return looseCodes(here, there);
  if (here.type === 'category' && there.type === 'category')
    return { here: withLevels(here, there.levels).codes, there: there.codes, count: there.levels.length };
  const { codes, count } = ownCodes(there);
  return { here: new Int32Array(lengthOf(here)).fill(GAP), there: codes, count };
}

/** Two codes as one number, which is exact, as neither reaches 2^26. */
function paired(first: Int32Array, second: Int32Array, secondCount: number): Float64Array {
  const pairs = new Float64Array(first.length);
  for (let row = 0; row < pairs.length; row++)
    pairs[row] = first[row] === GAP || second[row] === GAP ? NaN : first[row] * secondCount + second[row];
  return pairs;
}

/** Codes for the combination of one or more pairs of key columns. */
export const keyCodes = (pairs: readonly ColumnPair[], loosely = false): KeyCodes =>
  pairs
    .map(([here, there]) => codesOfPair(here, there, loosely))
    .reduce((a, b) => numberCodes(paired(a.here, b.here, b.count), paired(a.there, b.there, b.count)));
