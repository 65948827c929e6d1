import { strToU8, Zip, ZipDeflate } from 'fflate';
import { Problem } from '../../core/problem';
import { counted, quoted, whole } from '../../core/words';
import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { DAY, SERIAL_1970 } from '../calendar';
import { isGap, isoDate, type Column } from '../column';
import { columnLetters } from '../column-letters';
import { rowCountOf, type Table } from '../table';
import { ZIP_TIME } from './open-xml';
import { FIXED_PARTS, MEDIA_TYPE, NAMESPACE, SHEET_HEAD, STYLES } from './xlsx-parts';

// The sheet is compressed as it is made, so it is never held whole.

/** Excel's own limits, less the header row. That on cells keeps the sheet within a zip file's 4 GB. */
const MOST = { row: 1_048_575, column: 16_384, cell: 60_000_000 };
const LONGEST_TEXT = 32_767;
const CELLS_A_BLOCK = 20_000;
/** Excel has no dates before 1900, and counts wrongly until that March. */
const FIRST_DATE = Date.UTC(1900, 2);
const WAY_OUT = 'Export it as CSV or Parquet';

function checkSize(table: Table): void {
  const [row, column] = [rowCountOf(table), table.columns.length];
  for (const [noun, count] of Object.entries({ row, column, cell: row * column })) {
    const most = MOST[noun as keyof typeof MOST];
    if (count > most)
      throw new Problem(
        `The table has ${counted(count, noun)}, and an Excel sheet can take ${whole(most)}. ${WAY_OUT}, or make it smaller with a step.`,
      );
  }
}

/** What XML cannot hold is spelt `_xHHHH_`, and so is the underscore of text that looks like that (ECMA-376, 22.9.2.19). */
const escaped = (text: string) =>
  text
    .replace(
      /_(?=x[\da-fA-F]{4}_)|[^\t\n\r -\ufffd]/g,
      (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function* write(table: Table): Running<Blob> {
  checkSize(table);
  const { columns } = table;
  const chunks: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(new Blob([chunk as BlobPart]));
  });
  function open(path: string) {
    const part = new ZipDeflate(path, { level: 3 });
    zip.add(Object.assign(part, { mtime: ZIP_TIME }));
    return (xml: string, isLast = false) => part.push(strToU8(xml), isLast);
  }

  const texts = new Map<string, number>();
  /** A shared string is never a formula, whatever it starts with. */
  function textCell(text: string, { name }: Column): string {
    if (text.length > LONGEST_TEXT)
      throw new Problem(`${quoted(name)} has text longer than Excel’s ${whole(LONGEST_TEXT)} characters. ${WAY_OUT}.`);
    if (!texts.has(text)) texts.set(text, texts.size);
    return `t="s"><v>${texts.get(text)}`;
  }
  const hasTimes = columns.map((column) => column.type === 'date' && column.values.some((time) => time % DAY));
  function cell(column: Column, at: number, row: number): string {
    if (column.type === 'category') return textCell(column.levels[column.codes[row]], column);
    const value = column.values[row];
    if (column.type === 'number') return `t="n"><v>${value}`;
    if (value < FIRST_DATE) return textCell(isoDate(value), column);
    return `s="${hasTimes[at] ? STYLES.time : STYLES.date}"><v>${value / DAY + SERIAL_1970}`;
  }
  const letters = columns.map((_, at) => columnLetters(at));
  const line = (number: number, cells: (string | false)[]) =>
    `<row r="${number}">${cells.map((rest, at) => (rest ? `<c r="${letters[at]}${number}" ${rest}</v></c>` : '')).join('')}</row>`;
  const cellsOf = (row: number) => columns.map((column, at) => !isGap(column, row) && cell(column, at, row));

  for (const [path, xml] of Object.entries(FIXED_PARTS)) open(path)(xml, true);
  const sheet = open('xl/worksheets/sheet1.xml');
  const widths = columns.map(({ name }, at) => {
    const width = Math.min(40, Math.max(hasTimes[at] ? 20 : 12, name.length + 2));
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  const header = columns.map((column) => `s="${STYLES.header}" ${textCell(column.name, column)}`);
  sheet(`${SHEET_HEAD}<cols>${widths.join('')}</cols><sheetData>${line(1, header)}`);
  for (const [start, end] of blocksOf(rowCountOf(table), Math.ceil(CELLS_A_BLOCK / columns.length))) {
    sheet(Array.from({ length: end - start }, (_, i) => line(start + i + 2, cellsOf(start + i))).join(''));
    yield end / rowCountOf(table);
  }
  sheet('</sheetData></worksheet>', true);

  const strings = open('xl/sharedStrings.xml');
  const all = [...texts.keys()];
  strings(`<sst xmlns="${NAMESPACE}">`);
  for (const [start, end] of blocksOf(all.length, CELLS_A_BLOCK)) {
    const items = all.slice(start, end).map((text) => `<si><t xml:space="preserve">${escaped(text)}</t></si>`);
    strings(items.join(''));
    yield;
  }
  strings('</sst>', true);
  zip.end();
  return new Blob(chunks, { type: MEDIA_TYPE });
}
