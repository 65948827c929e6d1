import { checkLimit, LIMITS } from '../../../../core/limits';
import { quoted } from '../../../../core/words';
import { NUMBER, type Cells } from '../../cells';
import type { Book, SheetEntry } from './book';
import { CellGrid } from './grid';
import { fillMerges, findGroupRows, HEADING_ROWS, type CellRange } from './merges';
import { GENERAL } from './number-formats';
import { STOP_SCAN } from './parts';
import { key, readStringItem, type Tags } from './tags';
import { decodeRepeated } from './text';
import { setIsoDate, setNumber } from './values';

export interface Worksheet {
  sheet: SheetEntry;
  columns: Cells[];
  groupRows: number[];
  /** The formulas that have no saved value, and the row and column of the first. */
  unsaved: { count: number; row: number; column: number };
}

const [ROOT, ROW, CELL, VALUE, FORMULA, INLINE, MERGE] = ['worksheet', 'row', 'c', 'v', 'f', 'is', 'mergeCell'].map(
  key,
);
const DIMENSION = key('dimension');
const SHORTEST_CELL = '<c><v>1</v></c>'.length;
const [REFERENCE, STYLE, TYPE] = ['r', 's', 't'].map(key);
const [NUMERIC, SHARED, BOOLEAN, ERROR, ISO_DATE, STRING] = ['n', 's', 'b', 'e', 'd', 'str'].map(key);
const [ZERO, LOWER_A, LOWER_CASE] = [48, 97, 32];

/** The column of a reference such as `AB12`, from 1, or 0 if it has no letters. */
function columnIn(bytes: Uint8Array, start: number, end: number): number {
  let column = 0;
  for (let at = start; at < end; at++) {
    const letter = (bytes[at] | LOWER_CASE) - LOWER_A;
    if (letter >>> 0 < 26) column = 26 * column + letter + 1;
  }
  return column;
}

/** The number that the digits make, such as the row of a reference, or 0 if there are none. */
function digitsIn(bytes: Uint8Array, start: number, end: number): number {
  let number = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 < 10) number = 10 * number + digit;
  }
  return number;
}

function rangeOf(range = ''): CellRange {
  const [first, last = first] = range.split(':').map((corner) => new TextEncoder().encode(corner));
  const [top, bottom] = [first, last].map((corner) => digitsIn(corner, 0, corner.length) - 1);
  const [left, right] = [first, last].map((corner) => columnIn(corner, 0, corner.length) - 1);
  return { top, left, bottom, right };
}

class SheetReader {
  private readonly book: Book;
  private readonly sheet: SheetEntry;
  private readonly grid = new CellGrid();
  private readonly merges: CellRange[] = [];
  private readonly unsaved = { count: 0, row: 0, column: 0 };
  /**
   * The rows and columns of the formulas, for as long as all hold 0 in a workbook that asks to be computed. That is
   * how XlsxWriter, and so pandas, writes a formula whose value it does not know.
   */
  private placeholders?: number[];
  /** The last row and cell that were read. One without a reference follows them. */
  private row = -1;
  private column = -1;
  private isEnded = false;

  constructor(book: Book, sheet: SheetEntry) {
    this.book = book;
    this.sheet = sheet;
    this.placeholders = book.isUncomputed ? [] : undefined;
  }

  scan(tags: Tags): number {
    while (tags.next()) {
      const { name, start } = tags;
      if (name === ROOT) this.isEnded = tags.closes;
      if (!tags.opens) continue;
      if (name === CELL && !this.readCell(tags)) return start;
      if (name === ROW) this.startRow(tags);
      else if (name === MERGE) this.addMerge(rangeOf(tags.attribute('ref')));
      else if (name === DIMENSION) this.expect(rangeOf(tags.attribute('ref')));
    }
    return tags.start;
  }

  finish(): Worksheet {
    if (!this.isEnded) throw this.book.parts.damaged(`the sheet ${quoted(this.sheet.name)} is cut short`);
    const { grid, placeholders = [] } = this;
    for (let at = 0; at < placeholders.length; at += 2) {
      const [row, column] = [placeholders[at], placeholders[at + 1]];
      grid.at(row, column).setValue(row, NUMBER, NaN);
      this.countUnsaved(row, column);
    }
    const columns = grid.finish();
    const groupRows = findGroupRows(columns, this.merges);
    fillMerges(columns, this.merges);
    return { sheet: this.sheet, columns, groupRows, unsaved: this.unsaved };
  }

  private startRow({ bytes, attributes, attributesEnd }: Tags): void {
    let given = 0;
    for (let at = 0; at < attributesEnd; at += 3)
      if (attributes[at] === REFERENCE) given = digitsIn(bytes, attributes[at + 1], attributes[at + 2]);
    this.row = given ? given - 1 : this.row + 1;
    this.column = -1;
  }

  /** The claim is often wrong, so it counts only if the sheet is long enough to hold so many cells. */
  private expect({ bottom, right }: CellRange): void {
    const [rows, columns] = [bottom + 1, right + 1];
    const most = Math.min(LIMITS.workbookCells, this.book.parts.sizeOf(this.sheet.path) / SHORTEST_CELL);
    if (rows * columns <= most) this.grid.expected = { rows, columns };
  }

  private addMerge(merge: CellRange): void {
    if (merge.left < 0 || merge.top < 0 || (merge.top >= HEADING_ROWS && merge.bottom <= merge.top)) return;
    const say = (count: string) => `The sheet ${quoted(this.sheet.name)} has at least ${count} merged cells`;
    checkLimit(this.merges.push(merge), LIMITS.workbookItems, say, 'Unmerge them, or save fewer rows');
  }

  private countUnsaved(row: number, column: number): void {
    if (this.unsaved.count++ === 0) Object.assign(this.unsaved, { row, column });
  }

  /** Says whether the cell was there to its end. If not, nothing of it is kept. */
  private readCell(tags: Tags): boolean {
    const { bytes, attributes } = tags;
    let row = Math.max(0, this.row);
    let column = this.column + 1;
    let style = 0;
    let type = NUMERIC;
    for (let at = 0; at < tags.attributesEnd; at += 3) {
      const start = attributes[at + 1];
      const end = attributes[at + 2];
      if (attributes[at] === REFERENCE) {
        column = (columnIn(bytes, start, end) || column + 1) - 1;
        row = (digitsIn(bytes, start, end) || row + 1) - 1;
      } else if (attributes[at] === STYLE) style = digitsIn(bytes, start, end);
      else if (attributes[at] === TYPE) type = tags.keyIn(start, end);
    }

    let valueStart = -1;
    let valueEnd = -1;
    let inline: string | undefined;
    let hasFormula = false;
    while (!(tags.name === CELL && tags.closes)) {
      if (!tags.next()) return false;
      if (tags.name === VALUE) {
        if (tags.opens) valueStart = tags.end;
        if (tags.closes) valueEnd = tags.start;
      } else if (tags.name === FORMULA) hasFormula = true;
      else if (tags.name === INLINE && (inline = readStringItem(tags)) === undefined) return false;
    }
    this.row = row;
    this.column = column;

    const hasValue = valueStart >= 0 && valueEnd > valueStart;
    if (inline) this.setText(inline);
    else if (hasValue) this.setValue(tags, valueStart, valueEnd, type, style);
    // A formula may well give an empty text.
    else if (hasFormula && inline === undefined && !(type === STRING && valueStart >= 0))
      this.countUnsaved(row, column);
    if (hasFormula && hasValue && this.placeholders) {
      if (type === NUMERIC && tags.numberIn(valueStart, valueEnd) === 0) this.placeholders.push(row, column);
      else this.placeholders = undefined;
    }
    return true;
  }

  private setText(text: string): void {
    if (text) this.grid.at(this.row, this.column).setText(this.row, text);
  }

  private setValue(tags: Tags, start: number, end: number, type: number, style: number): void {
    const { book, grid, row, column } = this;
    // Without them its dates would pass for numbers.
    if (style > 0 && book.formats.length === 0) throw book.parts.damaged('its number formats are not in it');
    const format = style < book.formats.length ? book.formats[style] : GENERAL;
    const number = type === NUMERIC || type === SHARED ? tags.numberIn(start, end) : NaN;
    if (type === SHARED) {
      const text = book.strings[number] as string | undefined;
      if (text === undefined)
        throw book.parts.damaged(`the texts of the sheet ${quoted(this.sheet.name)} are not in it`);
      this.setText(text);
    } else if (!Number.isNaN(number)) setNumber(grid.at(row, column), row, number, format, book.countsFrom1904);
    else if (type !== ERROR) {
      const text = decodeRepeated(tags.bytes, start, end);
      if (type === ISO_DATE) setIsoDate(grid.at(row, column), row, text.trim(), format, book.countsFrom1904);
      else this.setText(type === BOOLEAN ? (/1|true/i.test(text) ? 'TRUE' : 'FALSE') : text);
    }
  }
}

export async function readWorksheet(book: Book, sheet: SheetEntry): Promise<Worksheet> {
  const reader = new SheetReader(book, sheet);
  await book.parts.scan(sheet.path, (tags) => reader.scan(tags));
  return reader.finish();
}

/** Reads a sheet only as far as its first value. */
export async function sheetHasValues({ parts }: Book, { path }: SheetEntry): Promise<boolean> {
  let isFilled = false;
  await parts.scan(path, (tags) => {
    while (!isFilled && tags.next()) isFilled = (tags.name === VALUE || tags.name === INLINE) && !tags.closes;
    return isFilled ? STOP_SCAN : tags.start;
  });
  return isFilled;
}
