import { checkLimit, LIMITS } from '../../../../core/limits';
import { Problem } from '../../../../core/problem';
import { quoted } from '../../../../core/words';
import { builtInFormat, formatOf, type NumberFormat } from './number-formats';
import type { PackageParts, Relationship } from './parts';
import { key, readStringItem } from './tags';

export interface SheetEntry {
  name: string;
  /** Charts, dialogs and macros have sheets of their own kinds. */
  kind: string;
  path: string;
  isHidden: boolean;
}

/** What a workbook's sheets share. */
export interface Book {
  parts: PackageParts;
  sheets: SheetEntry[];
  countsFrom1904: boolean;
  /** It asks for its formulas to be computed when it is opened. */
  isUncomputed: boolean;
  strings: string[];
  /** By style. */
  formats: NumberFormat[];
}

const USUAL_PATHS = ['xl/workbook.xml', 'xl/workbook.bin'];
const DOCUMENTS: [path: RegExp, what: string][] = [
  [/\.bin$/i, 'is a binary workbook (.xlsb). Save it as .xlsx or CSV and open that.'],
  [/^word\//i, 'is a Word document. Copy its table into a spreadsheet, and open or paste that.'],
  [/^ppt\//i, 'is a presentation. Copy its table into a spreadsheet, and open or paste that.'],
];

const isTrue = (value?: string) => value === '1' || value === 'true';

const pathTo = (kind: string, relationships: Map<unknown, Relationship>) =>
  [...relationships.values()].find((relationship) => relationship.kind === kind)?.path;

async function readStrings(parts: PackageParts, path: string): Promise<string[]> {
  const strings: string[] = [];
  const item = key('si');
  const say = (count: string) => `The workbook has at least ${count} different texts`;
  await parts.scan(path, (tags) => {
    checkLimit(strings.length, LIMITS.levels, say, 'Save the sheet as CSV and open that');
    while (tags.next()) {
      if (tags.name !== item || !tags.opens) continue;
      const { start } = tags;
      const text = readStringItem(tags);
      if (text === undefined) return start;
      strings.push(text);
    }
    return tags.start;
  });
  return strings;
}

async function readFormats(parts: PackageParts, path: string): Promise<NumberFormat[]> {
  const custom = new Map<number, NumberFormat>();
  const ids: number[] = [];
  // Named styles and conditional formats have elements of the same names.
  let list = '';
  const lists = ['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].map((name) => [name, () => (list = name)] as const);
  await parts.visit(path, {
    ...Object.fromEntries(lists),
    numFmt(tags) {
      const [id, code = ''] = [tags.attribute('numFmtId'), tags.attribute('formatCode')];
      if (list === 'numFmts') custom.set(Number(id), formatOf(code));
    },
    xf: (tags) => list === 'cellXfs' && ids.push(Number(tags.attribute('numFmtId'))),
  });
  return ids.map((id) => custom.get(id) ?? builtInFormat(id));
}

export async function openBook(name: string, parts: PackageParts): Promise<Book> {
  const path = pathTo('officeDocument', await parts.relationshipsOf('')) ?? USUAL_PATHS.find((it) => parts.has(it));
  const refuse = (what = 'is not an .xlsx workbook. Choose a file that holds a table.') =>
    new Problem(`${quoted(name)} ${what}`);
  const other = DOCUMENTS.find(([pattern]) => pattern.test(path ?? ''));
  if (other || !path) throw refuse(other?.[1]);

  const relationships = await parts.relationshipsOf(path);
  const book: Book = { parts, sheets: [], countsFrom1904: false, isUncomputed: false, strings: [], formats: [] };
  let isWorkbook = false;
  await parts.visit(path, {
    workbook: () => (isWorkbook = true),
    // Extensions hold another element of this name.
    workbookPr: (tags) => (book.countsFrom1904 ||= isTrue(tags.attribute('date1904'))),
    calcPr: (tags) => (book.isUncomputed = isTrue(tags.attribute('fullCalcOnLoad'))),
    sheet(tags) {
      const [sheet = '', id, state = ''] = ['name', ':id', 'state'].map((each) => tags.attribute(each));
      const relationship = relationships.get(id);
      // A module of macros is listed as a sheet with no part.
      if (relationship) book.sheets.push({ name: sheet, ...relationship, isHidden: /hidden/i.test(state) });
      else if (id !== '') throw parts.damaged(`the sheet ${quoted(sheet)} is not in it`);
    },
  });
  if (!(isWorkbook as boolean)) throw refuse();
  if (book.sheets.length === 0) throw parts.damaged('it lists no sheets');

  const [strings, styles] = ['sharedStrings', 'styles'].map((kind) => pathTo(kind, relationships) ?? `xl/${kind}.xml`);
  if (parts.has(strings)) book.strings = await readStrings(parts, strings);
  if (parts.has(styles)) book.formats = await readFormats(parts, styles);
  return book;
}
