import { isProblem, Problem } from '../../../core/problem';
import { counted, quoted, quotedList } from '../../../core/words';
import { columnLetters } from '../../column-letters';
import { openZip } from '../archive/zip';
import type { Remark } from '../settle';
import type { Loading, Sheet } from '../sheet';
import { openBook, type Book, type SheetEntry } from './workbook/book';
import { cellsByRow } from './workbook/grid';
import { PackageParts } from './workbook/parts';
import { sheetHasValues, readWorksheet, type Worksheet } from './workbook/worksheet';

const namesOf = (sheets: readonly SheetEntry[]) => sheets.map(({ name }) => name);

/** The sheets to try, in order. Hidden ones come into question only if no other holds anything. */
async function candidatesIn(book: Book, worksheets: SheetEntry[]): Promise<SheetEntry[]> {
  if (worksheets.length === 1) return worksheets;
  // A sheet that cannot be read must not keep the user from the others.
  const orUnknown = (error: unknown) => isProblem(error) || Promise.reject(error);
  for (const isHidden of [false, true]) {
    const filled: SheetEntry[] = [];
    for (const sheet of worksheets)
      if (sheet.isHidden === isHidden && (await sheetHasValues(book, sheet).catch(orUnknown))) filled.push(sheet);
    if (filled.length) return filled;
  }
  return [worksheets.find(({ isHidden }) => !isHidden) ?? worksheets[0]];
}

function sheetNamed({ name, sheet }: Loading, { sheets }: Book, worksheets: readonly SheetEntry[]): SheetEntry {
  const found = worksheets.find((each) => each.name === sheet);
  if (found) return found;
  const lack = namesOf(sheets).includes(sheet!) ? 'no cells on the sheet' : 'no sheet';
  throw new Problem(`${quoted(name)} has ${lack} ${quoted(sheet!)}. Choose from ${quotedList(namesOf(worksheets))}.`);
}

const rowsWith = (cells: 1 | 2, { columns }: Worksheet) =>
  cellsByRow(columns).reduce((rows, count) => rows + Number(count >= cells), 0);

const isTable = (worksheet: Worksheet) => rowsWith(2, worksheet) > 1;

/** The first sheet that holds a table, or else the first that holds anything. */
async function firstTable(book: Book, [first, ...others]: readonly SheetEntry[]): Promise<Worksheet> {
  let best = await readWorksheet(book, first);
  if (others.length === 0 || isTable(best)) return best;
  for (const sheet of others) {
    const next = await readWorksheet(book, sheet);
    if (isTable(next)) return next;
    if (rowsWith(1, best) === 0 && rowsWith(1, next) > 0) best = next;
  }
  return best;
}

function unsavedRemarks(name: string, worksheet: Worksheet): Remark[] {
  const { count, row, column } = worksheet.unsaved;
  if (count === 0) return [];
  const wayOut = 'Open the workbook in a spreadsheet, let it calculate, and save it again.';
  if (rowsWith(1, worksheet) < 2) throw new Problem(`The formulas in ${quoted(name)} have no saved values. ${wayOut}`);
  const place = `${count === 1 ? 'in' : 'from'} ${columnLetters(column)}${row + 1}`;
  const lack = count === 1 ? 'has no saved value and is' : 'have no saved value and are';
  return [{ note: `${counted(count, 'formula')}, ${place}, ${lack} read as missing. ${wayOut}` }];
}

function choiceRemarks(sheet: SheetEntry, candidates: readonly SheetEntry[]): Remark[] {
  const others = namesOf(candidates.filter((other) => other !== sheet));
  const note = `The ${sheet.isHidden ? 'hidden ' : ''}sheet ${quoted(sheet.name)} is read.`;
  if (others.length) return [{ note: `${note} The workbook also has ${quotedList(others)}.`, doubt: 'sheet', others }];
  return sheet.isHidden ? [{ note }] : [];
}

export async function load(loading: Loading): Promise<Sheet> {
  const { name, bytes, sheet: given } = loading;
  const book = await openBook(name, new PackageParts(await openZip(name, new Blob([bytes]))));
  const worksheets = book.sheets.filter(({ kind }) => !/chart|dialog|macro/i.test(kind));
  if (worksheets.length === 0) {
    throw new Problem(`${quoted(name)} has only charts or macros, and no cells. Choose a file that holds a table.`);
  }
  const candidates =
    given === undefined ? await candidatesIn(book, worksheets) : [sheetNamed(loading, book, worksheets)];
  const read = await firstTable(book, candidates);
  const remarks = [
    ...(given === undefined ? choiceRemarks(read.sheet, candidates) : []),
    ...unsavedRemarks(name, read),
  ];
  return {
    facts: { format: 'xlsx', sheets: namesOf(worksheets), sheet: read.sheet.name, groupRows: read.groupRows, remarks },
    columns: read.columns,
  };
}
