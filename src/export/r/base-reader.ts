import type { Work } from '../../core/work';
import { GAP, type Column } from '../../table/column';
import { PLAIN_NUMBER } from '../../table/levels';
import type { DataFile, Reading } from '../../table/read';
import { readDate } from '../../table/read/dates';
import { GAPS, marksValueGap } from '../../table/read/markers';
import type { ReadOptions } from '../../table/read/options';
import { packingOf } from '../../table/read/signature';
import { transcoded } from '../../table/read/text';
import { rowCountOf } from '../../table/table';
import { lineBatches } from './lines';

// What the script's `read.csv` and conversions make of a file. Whatever is in doubt counts as a misreading.

const QUOTES = { double: '"', single: "'", none: '' };
const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d(:?\d\d)?)?)?$/;
const SHORT_DATE = /^\d\d?([/.-])\d\d?\1\d{4}$/;

/** The settings that the script reads the file with. */
export function baseSettings({ table, settings }: Reading, { quote = 'double', missing }: ReadOptions) {
  const { separator = ',', header = 0, encoding = 'utf-8', decimal = '.', dateOrder } = settings;
  const keepsNa = table.columns.some((read) => read.type === 'category' && read.levels.includes('NA'));
  const gaps = new Set(missing ? ['', ...missing] : [...GAPS].filter((gap) => gap !== 'NA' || !keepsNa));
  return { separator, header, encoding, decimal, gaps, quote: QUOTES[quote], isMonthFirst: dateOrder === 'mdy' };
}

export type BaseSettings = ReturnType<typeof baseSettings>;

function cellReadsAlike(cell: string, read: Column, row: number, settings: BaseSettings): boolean {
  if (read.type === 'category') {
    const code = read.codes[row];
    return settings.gaps.has(cell) ? code === GAP : read.levels[code] === cell;
  }
  const value = read.values[row];
  if (read.type === 'number') {
    const plain = cell.replace(settings.decimal, '.');
    return PLAIN_NUMBER.test(plain) ? Number(plain) === value : Number.isNaN(value);
  }
  if (Number.isNaN(value)) return marksValueGap(cell);
  return (
    (ISO_DATE.test(cell) || SHORT_DATE.test(cell)) && readDate(cell)?.[settings.isMonthFirst ? 'mdy' : 'dmy'] === value
  );
}

/** Splits a record into its trimmed cells. R takes a quote inside a cell for an opening one, so that gives nothing. */
function splitterFor({ separator, quote }: BaseSettings): (record: string) => string[] | undefined {
  const between = `\\x${separator.charCodeAt(0).toString(16).padStart(2, '0')}`;
  const enclosed = ` *${quote}([^${quote}]*(?:${quote}${quote}[^${quote}]*)*)${quote} *`;
  const cell = new RegExp(`(?:${enclosed}|([^${quote}${between}]*))${between}`, 'gy');
  return (record) => {
    if (!quote || !record.includes(quote)) return record.split(separator).map((plain) => plain.trim());
    const matches = [...(record + separator).matchAll(cell)];
    const last = matches.at(-1);
    if (!last || last.index + last[0].length <= record.length) return undefined;
    return matches.map(([, inQuotes, plain]) => (plain ?? inQuotes.replaceAll(quote + quote, quote)).trim());
  };
}

/** A quoted cell of more lines than this is more likely a stray quote. */
const MOST_LINES = 1000;

/** Whether base R would read every cell of the file as Assay did. */
export async function suitsBaseR(file: DataFile, reading: Reading, settings: BaseSettings, work: Work) {
  const { separator, header, encoding, quote } = settings;
  if (reading.format !== 'csv' || ['none', ' '].includes(separator) || (await packingOf(file.bytes))) return false;
  const text = encoding === 'utf-8' ? file : await transcoded(file.bytes, encoding, work);
  if (!text) return false;
  const { columns } = reading.table;
  const split = splitterFor(settings);
  let [skipped, row, isInQuotes] = [0, 0, false];
  let record: string[] = [];
  for await (const lines of lineBatches(text.bytes, work)) {
    for (const ended of lines) {
      const line = ended.endsWith('\r') ? ended.slice(0, -1) : ended;
      // R stops at a byte that it cannot decode, and each system treats the controls its own way.
      if (/[^\P{Cc}\t]|\ufffd/u.test(line) || record.length > MOST_LINES) return false;
      if (skipped++ < header || (line === '' && !isInQuotes)) continue;
      record.push(line);
      if (quote && line.split(quote).length % 2 === 0) isInQuotes = !isInQuotes;
      if (isInQuotes) continue;
      const cells = split(record.join('\n'));
      record = [];
      // R skips a line whose only cell is empty.
      if (cells?.length !== columns.length || (cells.length === 1 && cells[0] === '')) return false;
      if (!cells.every((cell, at) => cellReadsAlike(cell, columns[at], row, settings))) return false;
      if (++row === rowCountOf(reading.table)) return true;
    }
  }
  return false;
}
