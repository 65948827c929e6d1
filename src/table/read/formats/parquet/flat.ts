import type { Running } from '../../../../core/work';
import { GAP } from '../../../column';
import { demand } from './faults';
import { decodeHybrid, isAllOnes } from './hybrid';
import { isIndexed, type Page } from './pages';
import { decodeIndices, type Encoded } from './values';

/** How a column's values become cells, which are numbers or codes. */
export interface Decoder<Cells> {
  cellsFor(count: number): Cells;
  /** Fills `into`. */
  decode(encoded: Encoded, into: Cells): void;
  /** Looks each index up in the dictionary. */
  gather(dictionary: Cells, indices: Int32Array, into: Cells): void;
  /** Moves the first `present` cells to the rows that are defined, and makes the others gaps. */
  spread(cells: Cells, isDefined: Int32Array, present: number): void;
}

// Numbers and codes have loops of their own, since one that meets both kinds of array turns polymorphic in V8, and
// slower for either.

export const NUMBERS: Omit<Decoder<Float64Array>, 'decode'> = {
  cellsFor: (count) => new Float64Array(count),
  gather(dictionary, indices, into) {
    for (let at = 0; at < indices.length; at++) {
      const index = indices[at];
      if (index >>> 0 >= dictionary.length) demand(false);
      into[at] = dictionary[index];
    }
  },
  spread(cells, isDefined, present) {
    for (let row = cells.length - 1, from = present; row >= from; row--)
      cells[row] = isDefined[row] ? cells[--from] : NaN;
  },
};

export const CODES: Omit<Decoder<Int32Array>, 'decode'> = {
  cellsFor: (count) => new Int32Array(count),
  gather(dictionary, indices, into) {
    for (let at = 0; at < indices.length; at++) {
      const index = indices[at];
      if (index >>> 0 >= dictionary.length) demand(false);
      into[at] = dictionary[index];
    }
  },
  spread(codes, isDefined, present) {
    for (let row = codes.length - 1, from = present; row >= from; row--)
      codes[row] = isDefined[row] ? codes[--from] : GAP;
  },
};

export function countOf(levels: Int32Array, level: number): number {
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}

/** A row group of a column that is not nested. */
export interface FlatGroup {
  rows: number;
  pages: Page[];
}

/** Decodes the groups' rows straight into `cells`. */
export function* decodeFlat<Cells extends Float64Array | Int32Array>(
  groups: readonly FlatGroup[],
  decoder: Decoder<Cells>,
  cells: Cells,
): Running<void> {
  const longest = groups.flatMap(({ pages }) => pages).reduce((most, { count }) => Math.max(most, count), 0);
  const [levels, indices] = [new Int32Array(longest), new Int32Array(longest)];

  function decodePage(page: Page, dictionary: Cells, into: Cells): void {
    const { definitions, values: bytes } = page.open();
    const hasNulls = definitions && !isAllOnes(definitions, page.count);
    const isDefined = hasNulls && decodeHybrid(definitions, 1, levels.subarray(0, page.count));
    const count = isDefined ? countOf(isDefined, 1) : page.count;
    const present = into.subarray(0, count) as Cells;
    if (count && isIndexed(page)) decoder.gather(dictionary, decodeIndices(bytes, indices.subarray(0, count)), present);
    else if (count) decoder.decode({ bytes, encoding: page.encoding, count }, present);
    if (isDefined) decoder.spread(into, isDefined, count);
  }

  let row = 0;
  for (const { rows, pages } of groups) {
    const end = row + rows;
    let dictionary = decoder.cellsFor(0);
    for (const page of pages) {
      const { count, encoding } = page;
      if (row === end) break;
      if (page.isDictionary) {
        decoder.decode({ bytes: page.open().values, encoding, count }, (dictionary = decoder.cellsFor(count)));
      } else if (row + count <= end) {
        decodePage(page, dictionary, cells.subarray(row, (row += count)) as Cells);
      } else {
        const whole = decoder.cellsFor(count);
        decodePage(page, dictionary, whole);
        cells.set(whole.subarray(0, end - row), row);
        row = end;
      }
      yield row / cells.length;
    }
    demand(row === end);
  }
}
