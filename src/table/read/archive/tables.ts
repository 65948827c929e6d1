import { Problem } from '../../../core/problem';
import { quoted, quotedList } from '../../../core/words';
import type { ZipEntry, Zip } from './zip';

// Which of a zip's files are tables, judged by their names.

const LITTER = /(^|\/)(__MACOSX\/|\.[^./]|~\$|(thumbs\.db|desktop\.ini)$|$)/i;
const PROSE = /(^|\/)(read_?me|licen[cs]e|copying|citation|changelog)[^/]*$/i;

const endingIn = (extensions: string) => new RegExp(`\\.(${extensions})(\\.gz)?$`, 'i');
const SURELY = endingIn('csv|tsv|tab|psv|xls[xm]|parquet|pq|arff|jsonl|ndjson|z?sav|dta');
const PERHAPS = endingIn('txt|data?|json');
/** These cannot be read, but each has a message that says how to convert it. */
const UNREADABLE = endingIn('xlsb?|ods|sas7bdat');

/** OpenDocument and Numbers files are zips with these in them. */
const OTHER_SPREADSHEET = /^(content\.xml|Index\/Document\.iwa)$/;

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** The likeliest come first. A lone file is tried whatever its name. */
export function tablesIn({ name, entries }: Zip): ZipEntry[] {
  const files = entries.filter(({ path }) => !LITTER.test(path));
  const filled = files.filter(({ size }) => size > 0);
  const named = (pattern: RegExp) => filled.filter(({ path }) => pattern.test(path));
  if (named(OTHER_SPREADSHEET).length > 0 && named(SURELY).length === 0)
    throw new Problem(`${quoted(name)} is not an .xlsx workbook. Save it as .xlsx or CSV and open that.`);
  const likely = [...named(SURELY), ...named(PERHAPS).filter(({ path }) => !PROSE.test(path))];
  const tables = [likely, named(UNREADABLE), files.length === 1 ? files : []].find(({ length }) => length > 0);
  if (tables) return tables;
  const held = files.length ? `no table, only ${quotedList(files.map(({ path }) => path))}` : 'no files';
  throw new Problem(`${quoted(name)} holds ${held}. Choose a file that holds a table.`);
}

/**
 * The table that `sheet` names, by its path or else by its own name, and what `sheet` then asks of that table: a sheet
 * of a workbook among several tables is `2024.xlsx/March`.
 */
export function pickTable(
  { name }: Zip,
  tables: readonly ZipEntry[],
  sheet?: string,
): { entry: ZipEntry; sheet?: string } {
  if (sheet === undefined) return { entry: tables[0] };
  for (const nameOf of [(path: string) => path, baseName]) {
    const [entry, rival] = tables.filter(({ path }) => `${sheet}/`.startsWith(`${nameOf(path)}/`));
    if (entry && !rival) return { entry, sheet: sheet.slice(nameOf(entry.path).length + 1) || undefined };
  }
  if (tables.length === 1 && endingIn('xls[xm]|zip').test(tables[0].path)) return { entry: tables[0], sheet };
  const paths = tables.map(({ path }) => path);
  throw new Problem(`${quoted(name)} has no table ${quoted(sheet)}. Choose from ${quotedList(paths)}.`);
}
