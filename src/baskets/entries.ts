import { checkLimit, LIMITS } from '../core/limits';
import type { Running } from '../core/work';
import { indicesWhere, takeCodes } from '../numeric/indices';
import type { CategoryColumn, Column } from '../table/column';
import { asCategory, levelCounts, naturalOrder } from '../table/levels';
import { tokenize } from '../table/tokenize';
import { SET, type ItemSource } from './layout';

/** The items that one column puts in rows, once for each mention. */
export interface Entries {
  names: readonly string[];
  /** Indices into `names`, or -1 for none. */
  codes: Int32Array;
  /** The row of each, unless there is one for each row. */
  rows?: Int32Array;
}

export const checkEntries = (count: number) =>
  checkLimit(count, LIMITS.basketEntries, (all) => `The rows hold at least ${all} items or words`, 'Take a sample');

/** A list may be written as JSON or Python writes one. */
function itemsInList(text: string, separator: string): string[] {
  const bracketed = /^\[(.*)\]$/s.exec(text)?.[1];
  return (bracketed ?? text)
    .split(separator)
    .map((part) => (bracketed === undefined ? part.trim() : part.trim().replace(/^(["'])(.*)\1$/s, '$2')))
    .filter(Boolean);
}

const TEXTS_AT_ONCE = 2000;

/** Each different text is cut once. */
function* cutEntries(column: CategoryColumn, cut: (text: string) => string[]): Running<Entries> {
  const { levels, codes: texts } = column;
  const uses = levelCounts(column);
  const numbers = new Map<string, number>();
  const parts: number[] = [];
  const starts = new Int32Array(levels.length + 1);
  let count = 0;
  for (let level = 0; level < levels.length; level++) {
    if (level % TEXTS_AT_ONCE === 0) yield level / levels.length;
    for (const name of uses[level] ? cut(levels[level]) : []) {
      let number = numbers.get(name);
      if (number === undefined) numbers.set(name, (number = numbers.size));
      parts.push(number);
    }
    starts[level + 1] = parts.length;
    checkEntries((count += uses[level] * (parts.length - starts[level])));
    checkLimit(
      numbers.size,
      LIMITS.differentItems,
      (all) => `There are at least ${all} different items or words`,
      'Take a sample',
    );
  }
  const met = [...numbers.keys()];
  const order = naturalOrder(met);
  const places = new Int32Array(met.length);
  order.forEach((number, place) => (places[number] = place));
  const [codes, rows] = [new Int32Array(count), new Int32Array(count)];
  for (let row = 0, at = 0; row < texts.length; row++) {
    if (texts[row] < 0) continue;
    for (let part = starts[texts[row]]; part < starts[texts[row] + 1]; part++, at++) {
      codes[at] = places[parts[part]];
      rows[at] = row;
    }
  }
  return { names: Array.from(order, (number) => met[number]), codes, rows };
}

function flagEntries(column: Column): Entries {
  const cells =
    column.type === 'category'
      ? takeCodes(
          Int32Array.from(column.levels, (level) => Number(SET.test(level))),
          column.codes,
        )
      : column.values;
  const rows = indicesWhere(cells.length, (row) => cells[row] > 0);
  return { names: [column.name], codes: new Int32Array(rows.length), rows };
}

export function* entriesOf(column: Column, source: ItemSource): Running<Entries> {
  if (source.as === 'flag') return flagEntries(column);
  const category = asCategory(column);
  if (source.as === 'list') return yield* cutEntries(category, (text) => itemsInList(text, source.separator));
  if (source.as === 'words') return yield* cutEntries(category, tokenize);
  const { codes, levels } = category;
  return { codes, names: source.as === 'item' ? levels : levels.map((level) => `${column.name}=${level}`) };
}
