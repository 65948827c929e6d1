import { isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { byGroup, sizesOf } from '../../numeric/groups';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import { takeColumn, type Column } from '../../table/column';
import { columnNamed, type Table } from '../../table/table';
import { keyCodes, keyPairs, type ColumnPair, type KeyCodes } from './keys';
import type { JoinOptions } from './options';

export interface Matching {
  table: string;
  on: readonly string[] | Record<string, string>;
  loosely?: boolean;
}

/** The rows of two tables, matched by their keys. */
export interface Match extends KeyCodes {
  keys: ColumnPair[];
  /** How many rows of each table have each key. */
  sizesHere: Int32Array;
  sizesThere: Int32Array;
}

/** A column of the other table, which any problem names. */
export function columnThere(other: Table, table: string, name: string): Column {
  try {
    return columnNamed(other, name);
  } catch (error) {
    if (!isProblem(error)) throw error;
    throw new Problem(`In the table ${quoted(table)}: ${error.message}`);
  }
}

export function matchRows(table: Table, other: Table, { table: name, on, loosely }: Matching): Match {
  const keys = keyPairs(on).map(
    ([here, there]) => [columnNamed(table, here), columnThere(other, name, there)] as const,
  );
  if (keys.length === 0) throw new Problem('No key is chosen. Choose the columns that the two tables share.');
  return matchKeys(keys, loosely);
}

export function matchKeys(keys: ColumnPair[], loosely?: boolean): Match {
  const codes = keyCodes(keys, loosely);
  return { ...codes, keys, sizesHere: sizesOf(codes.here, codes.count), sizesThere: sizesOf(codes.there, codes.count) };
}

/** Counts from the keys' sizes alone, so that a join's size is known before any of it is made. */
export function tallyOf({ here, there, sizesHere, sizesThere }: Match) {
  let [matchedHere, matchedThere, pairs, repeatedKeys] = [0, 0, 0, 0];
  sizesThere.forEach((size, key) => {
    if (size > 0) matchedHere += sizesHere[key];
    if (sizesHere[key] > 0) matchedThere += size;
    if (size > 1) repeatedKeys++;
    pairs += size * sizesHere[key];
  });
  return {
    matchedHere,
    matchedThere,
    unmatchedHere: here.length - matchedHere,
    unmatchedThere: there.length - matchedThere,
    pairs,
    repeatedKeys,
  };
}

/** The rows of a join in which each pair of matching rows is one. */
export const rowCountAfter = (
  { pairs, unmatchedHere, unmatchedThere }: ReturnType<typeof tallyOf>,
  keep: JoinOptions['keep'],
) =>
  ({ inner: pairs, left: pairs + unmatchedHere, full: pairs + unmatchedHere + unmatchedThere, anti: unmatchedHere })[
    keep
  ];

/** Each row's one match, or -1, where no key repeats in the other table. Where one does, its last. */
export function lookUp({ here, there, count }: KeyCodes): Int32Array {
  const rowOf = new Int32Array(count).fill(-1);
  for (let row = 0; row < there.length; row++) if (there[row] >= 0) rowOf[there[row]] = row;
  const found = new Int32Array(here.length);
  for (let row = 0; row < here.length; row++) found[row] = here[row] < 0 ? -1 : rowOf[here[row]];
  return found;
}

/** The rows without a match that would have one if the keys were matched loosely, each beside one such match. */
export function nearMisses(match: Match): { here: Int32Array; there: Int32Array } {
  const canDiffer = match.keys.some(([here, there]) => here.type === 'category' || there.type === 'category');
  if (!canDiffer || tallyOf(match).unmatchedHere === 0) return { here: new Int32Array(), there: new Int32Array() };
  const strict = lookUp(match);
  const unmatched = indicesWhere(strict.length, (row) => strict[row] < 0);
  // The sides change places, so that only the unmatched rows' keys are indexed.
  const swapped = keyCodes(
    match.keys.map(([here, there]) => [there, takeColumn(here, unmatched)]),
    true,
  );
  const loose = lookUp({ here: swapped.there, there: swapped.here, count: swapped.count });
  const found = indicesWhere(loose.length, (at) => loose[at] >= 0);
  return { here: takeCodes(unmatched, found), there: takeCodes(loose, found) };
}

/** Every row beside each of its matches, in order, and with `keepsUnmatched` beside -1 where it has none. */
export function pairUp({ here, there, count }: Match, length: number, keepsUnmatched: boolean) {
  const { items, starts } = byGroup(there, count);
  const pairs = { here: new Int32Array(length), there: new Int32Array(length).fill(-1) };
  for (let row = 0, at = 0; row < here.length; row++) {
    const [start, end] = here[row] < 0 ? [0, 0] : [starts[here[row]], starts[here[row] + 1]];
    if (start === end && keepsUnmatched) pairs.here[at++] = row;
    for (let item = start; item < end; item++, at++) {
      pairs.here[at] = row;
      pairs.there[at] = items[item];
    }
  }
  return pairs;
}
