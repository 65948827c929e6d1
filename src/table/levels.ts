import { sizesOf } from '../numeric/groups';
import { indicesWhere, takeCodes, takeNumbers } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';
import { GAP, isoDate, type CategoryColumn, type Column } from './column';
import { scaleRanks } from './ordinal-scales';
import { TextIndex } from './text-index';
import { byCodePoint, textOrder } from './text-order';

export const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const areNumbers = (levels: readonly string[]) => levels.every((level) => PLAIN_NUMBER.test(level));

/** Numbers of one value, such as 1 and 1.0, go by code point. */
function numberOrder(levels: readonly string[]): Int32Array {
  const values = Float64Array.from(levels, Number);
  const order = ascendingOrder(values);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    if (end - start > 1) order.subarray(start, end).sort((a, b) => byCodePoint(levels[a], levels[b]));
  }
  return order;
}

/** The indices of levels by value where all are numbers, and otherwise by code point with digits by their value. */
export const naturalOrder = (levels: readonly string[]) => (areNumbers(levels) ? numberOrder : textOrder)(levels);

/** The indices of levels in their default order: that of their scale, such as the months, or else the natural one. */
export function levelOrder(levels: readonly string[]): Int32Array {
  const order = naturalOrder(levels);
  const ranks = scaleRanks(levels);
  return ranks ? takeCodes(order, ascendingOrder(takeNumbers(ranks, order))) : order;
}

export const movesNothing = (order: Int32Array) => order.every((index, at) => index === at);

/** The levels by value where all are numbers, and otherwise strictly by code point. */
export const inCodePointOrder = (levels: readonly string[]) =>
  areNumbers(levels) ? Array.from(numberOrder(levels), (at) => levels[at]) : levels.toSorted(byCodePoint);

/** The column, marked as having its levels in the order that was asked for. */
export function withOwnOrder(column: CategoryColumn): CategoryColumn {
  const hasOwnOrder = inCodePointOrder(column.levels).some((level, code) => level !== column.levels[code]);
  return { ...column, hasOwnOrder };
}

export const sortLevels = (levels: readonly string[]) => Array.from(levelOrder(levels), (at) => levels[at]);

/** Each cell under the code that `newCodes` gives its level. */
function recoded(column: CategoryColumn, newCodes: Int32Array, levels: readonly string[]): CategoryColumn {
  const codes = new Int32Array(column.codes.length);
  for (let i = 0; i < codes.length; i++) codes[i] = column.codes[i] === GAP ? GAP : newCodes[column.codes[i]];
  return { ...column, codes, levels };
}

/** Each name's code. After a small change most names come in the levels' order, and only the rest are looked up. */
function codesAmong(levels: readonly string[], names: readonly (string | null)[]): Int32Array {
  const codes = new Int32Array(names.length).fill(GAP);
  const strays: number[] = [];
  for (let at = 0, next = 0; at < names.length; at++) {
    if (levels[next] !== names[at] && levels[next + 1] === names[at]) next++;
    if (levels[next] === names[at]) codes[at] = next++;
    else if (names[at] !== null) strays.push(at);
  }
  if (strays.length === 0) return codes;
  const index = new TextIndex(strays.length);
  const places = strays.map((at) => index.add(names[at]!));
  const codeOf = new Int32Array(strays.length).fill(GAP);
  for (let code = 0; code < levels.length; code++) {
    const place = index.find(levels[code]);
    if (place !== GAP) codeOf[place] = code;
  }
  strays.forEach((at, stray) => (codes[at] = codeOf[places[stray]]));
  return codes;
}

/** The same cells coded against other levels. A cell whose level is not among them becomes a gap. */
export function withLevels(column: CategoryColumn, levels: readonly string[]): CategoryColumn {
  const same =
    levels === column.levels ||
    (levels.length === column.levels.length && levels.every((level, i) => level === column.levels[i]));
  return same ? column : recoded(column, codesAmong(levels, column.levels), levels);
}

export const levelCounts = ({ codes, levels }: CategoryColumn) => sizesOf(codes, levels.length);

/** The codes of up to `most` of the commonest levels in use, ascending. The earlier of equals wins. */
export function commonestCodes(counts: Int32Array, most: number): Int32Array {
  if (most >= counts.length) return indicesWhere(counts.length, (code) => counts[code] > 0);
  const top = counts.toSorted().subarray(counts.length - most);
  let tiesLeft = top.lastIndexOf(top[0]) + 1;
  return indicesWhere(counts.length, (code) => {
    const count = counts[code];
    return count > top[0] || (count > 0 && count === top[0] && tiesLeft-- > 0);
  });
}

export function dropUnusedLevels(column: CategoryColumn): CategoryColumn {
  const counts = levelCounts(column);
  if (!counts.includes(0)) return column;
  const levels: string[] = [];
  const newCodes = counts.map((count, code) => (count ? levels.push(column.levels[code]) - 1 : GAP));
  return recoded(column, newCodes, levels);
}

/** A category from each row's text, or null for a gap, with its levels in the default order. */
export function categoryOf(name: string, rowCount: number, textAt: (row: number) => string | null): CategoryColumn {
  const codeOf = new Map<string, number>();
  const codes = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const text = textAt(row);
    let code = text === null ? GAP : codeOf.get(text);
    if (code === undefined) codeOf.set(text!, (code = codeOf.size));
    codes[row] = code;
  }
  const levels = [...codeOf.keys()];
  return withLevels({ type: 'category', name, codes, levels }, sortLevels(levels));
}

/** Any column as a category: each distinct number or date becomes a level. */
export function asCategory(column: Column): CategoryColumn {
  if (column.type === 'category') return column;
  const { name, description, values } = column;
  const spell = column.type === 'date' ? isoDate : String;
  // Each distinct value is spelled once.
  const placeOf = new Map<number, number>();
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    let place = placeOf.get(values[row]);
    if (place === undefined) placeOf.set(values[row], (place = placeOf.size));
    codes[row] = place;
  }
  const distinct = [...placeOf.keys()];
  const spelled = categoryOf(name, distinct.length, (i) => (Number.isNaN(distinct[i]) ? null : spell(distinct[i])));
  return { ...spelled, ...(description && { description }), codes: takeCodes(spelled.codes, codes) };
}

/** A column's new levels in the default order, unless its old ones were in an order of their own. */
export function inOrderLike({ levels, hasOwnOrder }: CategoryColumn, changed: string[]): string[] {
  if (hasOwnOrder || !movesNothing(levelOrder(levels))) return changed;
  // A scale keeps its order when it gains a word of the user's own.
  const isExtended = scaleRanks(levels) && !scaleRanks(changed) && changed.some((level) => levels.includes(level));
  return isExtended ? changed : sortLevels(changed);
}

/**
 * The file's codes after its labels were renamed. A label of the file keeps its code, so that swapping labels reverses a
 * scale. Any other name takes the code of the one label that it replaces, unless it is itself a number.
 */
function codesAfter(codeOf: ReadonlyMap<string, number>, levels: readonly string[], names: readonly (string | null)[]) {
  const uses = new Map<string | null, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  const inherited = names.flatMap((name, at) => {
    const code = codeOf.get(levels[at]);
    const isHeir = name !== null && uses.get(name) === 1 && !uses.has(levels[at]) && !PLAIN_NUMBER.test(name);
    return isHeir && code !== undefined ? [[name, code] as const] : [];
  });
  return new Map([...inherited, ...codeOf]);
}

/** Each level under a new name, or null for a gap. Levels that get the same name merge. */
export function mapLevels(column: CategoryColumn, newName: (level: string) => string | null): CategoryColumn {
  const names = column.levels.map(newName);
  // Only a new name can occur twice.
  const given = new Set(names.filter((name, code) => name !== column.levels[code]));
  const unmet = new Set(given);
  const distinct = names.filter((name): name is string => name !== null && (!given.has(name) || unmet.delete(name)));
  const levels = inOrderLike(column, distinct);
  const renamed = recoded(column, codesAmong(levels, names), levels);
  return column.codeOf ? { ...renamed, codeOf: codesAfter(column.codeOf, column.levels, names) } : renamed;
}
