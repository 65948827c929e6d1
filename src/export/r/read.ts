import { sumBy } from '../../numeric/summary';
import { cellAt, countGaps, type Column } from '../../table/column';
import { PLAIN_NUMBER } from '../../table/levels';
import type { Reading } from '../../table/read';
import { GAPS } from '../../table/read/markers';
import type { ReadOptions } from '../../table/read/options';
import { rowCountOf } from '../../table/table';
import { call, column, comment, text, texts, type Code } from './code';

const QUOTES = { double: '"', single: "'", none: '' };
const ENCODINGS: Record<string, string> = { 'utf-8': 'UTF-8-BOM', 'utf-16': 'UTF-16' };
const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?$/;
const SHORT_DATE = /^\d\d?([/.-])\d\d?\1\d{4}$/;

/** Whether `read.table` and a plain conversion would make of a cell's text what Assay did. */
function readsAlike(cell: string, read: Column, row: number, decimal = '.'): boolean {
  const value = cellAt(read, row);
  if (read.type === 'category') return value === null ? GAPS.has(cell) : value === cell;
  if (value === null) return true;
  if (read.type === 'date') return ISO_DATE.test(cell) || SHORT_DATE.test(cell);
  const plain = cell.replace(decimal, '.');
  return PLAIN_NUMBER.test(plain) && Number(plain) === value;
}

/** Judged by the file's first rows. The script checks the rest when it runs. */
function suitsBaseR({ format, rawRows, settings, table }: Reading): boolean {
  const rows = rawRows.slice(settings.header).filter((row) => row.some(Boolean));
  return (
    format === 'csv' &&
    settings.separator !== 'none' &&
    rows
      .slice(0, rowCountOf(table))
      .every((cells, row) =>
        cells.every(
          (cell, at) => at < table.columns.length && readsAlike(cell.trim(), table.columns[at], row, settings.decimal),
        ),
      )
  );
}

function originalFile(file: string, { table, settings }: Reading, { quote = 'double' }: ReadOptions): Code {
  const { separator = ',', header = 0, encoding = 'utf-8' } = settings;
  const keepsNa = table.columns.some((read) => read.type === 'category' && read.levels.includes('NA'));
  return [
    `gaps <- ${texts([...GAPS].filter((gap) => gap !== 'NA' || !keepsNa))}`,
    `raw <- ${call(
      'read.csv',
      text(file),
      'header = FALSE',
      `skip = ${header}`,
      `nrows = ${rowCountOf(table)}`,
      `sep = ${text(separator === ' ' ? '' : separator)}`,
      `quote = ${text(QUOTES[quote])}`,
      `fileEncoding = ${text(ENCODINGS[encoding] ?? encoding)}`,
      'colClasses = "character"',
      'na.strings = gaps',
      'strip.white = TRUE',
    )}`,
  ];
}

function exportedFile(file: string, exported: string): Code {
  return [
    comment(
      `Base R cannot read ${file} as Assay did. ` +
        'In Assay, switch the steps off, choose Export, Prepared data (CSV), and put that file beside this script.',
    ),
    `raw <- read.csv(${text(exported)}, fileEncoding = "UTF-8-BOM", colClasses = "character", na.strings = "")`,
    '# The export puts an apostrophe before text that a spreadsheet would take for a formula.',
    String.raw`raw[] <- lapply(raw, function(x) sub("^'(\\s*[=+@-])", "\\1", x))`,
  ];
}

const sizeOf = (read: Column) =>
  read.type === 'number' ? read.values.reduce((sum, value) => sum + Math.abs(value || 0), 0) : 0;

/** Reads the data into `raw`, with Assay's names and types. */
export function readCode(options: ReadOptions & { file: string }, fileName: string, reading: Reading): Code {
  const { table, settings, notes } = reading;
  const { columns } = table;
  const isOriginal = suitsBaseR(reading);
  const named = (type: Column['type']) => columns.filter((read) => read.type === type).map(({ name }) => name);
  const converted = (type: Column['type'], how: string) =>
    named(type).length > 0 && [`columns <- ${texts(named(type))}`, `raw[columns] <- lapply(raw[columns], ${how})`];

  const size = sumBy(columns, sizeOf);
  const order = isOriginal && settings.dateOrder !== 'ymd' && settings.dateOrder;
  return [
    notes.map((note) => comment(`Assay's note: ${note}`)),
    isOriginal
      ? originalFile(fileName, reading, options)
      : exportedFile(fileName, `${fileName.replace(/\.[^.]*$/, '')} prepared.csv`),
    `names(raw) <- ${texts(columns.map(({ name }) => name))}`,
    converted('number', isOriginal && settings.decimal === ',' ? 'as_number, decimal = ","' : 'as_number'),
    converted('category', 'as_category'),
    converted('date', order ? `as_time, order = "${order === 'dmy' ? '%d %m' : '%m %d'} %Y"` : 'as_time'),
    table.label !== undefined && comment(`${column(table.label, 'raw')} labels the rows, and no analysis uses it.`),
    `check_reading(raw, rows = ${rowCountOf(table)}, gaps = ${sumBy(columns, countGaps)}, ` +
      `size = ${Number.isFinite(size) ? Number(size.toPrecision(12)) : 'Inf'})`,
  ];
}
