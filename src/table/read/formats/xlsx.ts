import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import { readSheet, SheetNotFoundError, type SheetData } from 'read-excel-file/universal';
import { LIMITS } from '../../../core/limits';
import { isOutOfMemory, isProblem, Problem } from '../../../core/problem';
import { quoted, quotedList } from '../../../core/words';
import { DAY, startOfDay } from '../../calendar';
import { cellsOf } from '../cells';
import { checkBytes, checkShape } from '../limits';
import type { Remark } from '../settle';
import type { Loading, Sheet } from '../sheet';

const WORKBOOK = 'xl/workbook.xml';
const RELATIONS = 'xl/_rels/workbook.xml.rels';
const NEEDED = /^xl\/(?!drawings|charts|pivot|theme|externalLinks|calcChain|comments).*\.(xml|rels)$/;

function unpack({ name, bytes }: Loading): Unzipped {
  const paths = new Set<string>();
  let size = 0;
  // The first pass only lists the parts, so that too large a workbook is refused before any is unpacked.
  unzipSync(bytes, {
    filter({ name: path, originalSize }) {
      paths.add(path);
      if (NEEDED.test(path)) size += originalSize;
      return false;
    },
  });
  if (!paths.has(WORKBOOK)) {
    const isSpreadsheet = paths.has('content.xml') || paths.has('xl/workbook.bin');
    const wayOut = isSpreadsheet
      ? 'Save it as .xlsx or CSV and open that'
      : 'If it is a zip archive, unpack it and open the table inside';
    throw new Problem(`${quoted(name)} is not an .xlsx workbook. ${wayOut}.`);
  }
  checkBytes(`${quoted(name)} unpacks to`, size, LIMITS.textBytes);
  return unzipSync(bytes, { filter: (part) => NEEDED.test(part.name) });
}

/** The library would inflate large parts in workers made from strings, which the page's security policy forbids. */
const stored = (parts: Unzipped) => zipSync(parts, { level: 0 }).buffer as ArrayBuffer;

/** The library names the sheets only when it is asked for one that is not there. */
async function sheetNames(parts: Unzipped): Promise<string[]> {
  const outline = stored({ [WORKBOOK]: parts[WORKBOOK], [RELATIONS]: parts[RELATIONS] });
  const error: unknown = await readSheet(outline, Number.MAX_SAFE_INTEGER).catch((thrown: unknown) => thrown);
  if (error instanceof SheetNotFoundError && 'sheets' in error) return error.sheets as string[];
  throw error;
}

/** Whether a sheet has any value. Refuses one whose far cells would have the library fill all the space between. */
function holdsValues(xml: string): boolean {
  let [rows, letters] = [0, ''];
  for (const [, column, row] of xml.matchAll(/<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*><(?!\/)/g)) {
    rows = Number(row);
    if (column.length > letters.length || (column.length === letters.length && column > letters)) letters = column;
  }
  checkShape(
    rows,
    letters.split('').reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    LIMITS.workbookCells,
  );
  return rows > 0;
}

const DAY_ZERO = startOfDay(1899, 12, 30);

function cellOf(cell: unknown): unknown {
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (!(cell instanceof Date)) return cell;
  // A time is kept as a fraction of a day, which the library rounds down: 10:00 can come out as 09:59:59.999.
  const time = new Date(cell.getTime() + (cell.getUTCMilliseconds() === 999 ? 1 : 0));
  const isTimeOfDay = time.getTime() >= DAY_ZERO && time.getTime() < DAY_ZERO + DAY;
  return isTimeOfDay ? time.toISOString().slice(11, 19) : time;
}

const isTable = (rows: SheetData) => rows.filter((row) => row.filter((cell) => cell !== null).length > 1).length > 1;

/** The first of `names` that holds a table, or else the first that holds anything. */
async function firstTable(workbook: ArrayBuffer, names: readonly string[]) {
  let best = { sheet: names[0], rows: [] as SheetData };
  for (const sheet of names) {
    const rows = await readSheet(workbook, sheet);
    if (isTable(rows)) return { sheet, rows };
    if (best.rows.length === 0 && rows.length > 0) best = { sheet, rows };
  }
  return best;
}

async function readWorkbook(loading: Loading): Promise<Sheet> {
  const parts = unpack(loading);
  const outline = strFromU8(parts[WORKBOOK]);
  // The library knows only one of XML's two ways to say that days count from 1904.
  parts[WORKBOOK] = strToU8(outline.replace('date1904="true"', 'date1904="1"'));
  const sheets = await sheetNames(parts);
  if (loading.sheet !== undefined && !sheets.includes(loading.sheet)) {
    throw new Problem(
      `${quoted(loading.name)} has no sheet ${quoted(loading.sheet)}. Choose from ${quotedList(sheets)}.`,
    );
  }
  const filled = Object.keys(parts).filter(
    (path) => path.startsWith('xl/worksheets/') && holdsValues(strFromU8(parts[path])),
  );
  const isHidden = (outline.match(/<(\w+:)?sheet [^>]*>/g) ?? []).map((tag) => /\bstate="\w*hidden"/i.test(tag));
  const visible = sheets.filter((_, at) => !isHidden[at]);
  const { sheet, rows } = await firstTable(stored(parts), loading.sheet === undefined ? visible : [loading.sheet]);

  const remarks: Remark[] = [];
  const others = visible.filter((other) => other !== sheet);
  if (loading.sheet === undefined && filled.length > 1 && others.length) {
    remarks.push({
      note: `The sheet ${quoted(sheet)} is read. The workbook also has ${quotedList(others)}.`,
      doubt: 'sheet',
    });
  }
  const columns = (rows[0] ?? []).map((_, column) => cellsOf(rows.length, (row) => cellOf(rows[row][column])));
  return { facts: { format: 'xlsx', sheets, sheet, remarks }, columns };
}

export const load = (loading: Loading) =>
  readWorkbook(loading).catch((error: unknown) => {
    if (isProblem(error) || isOutOfMemory(error)) throw error;
    throw new Problem(
      `The workbook ${quoted(loading.name)} is damaged or incomplete. Get a fresh copy, or open it in a spreadsheet and save it again.`,
    );
  });
