import { freeName } from '../../core/words';
import type { Work } from '../../core/work';
import type { Column } from '../../table/column';
import type { DataFile, Reading } from '../../table/read';
import type { ReadOptions } from '../../table/read/options';
import { rowCountOf, type Table } from '../../table/table';
import { baseSettings, suitsBaseR, type BaseSettings } from './base-reader';
import { carriedCells, type CellSource } from './carried';
import { columnChecksum } from './checksum';
import { call, callWith, column, comment, text, texts, type Code } from './code';
import { isInNaturalOrder } from './level-order';

const ENCODINGS: Record<string, string> = { 'utf-8': 'UTF-8-BOM', 'utf-16': 'UTF-16' };

function originalCells(raw: string, fileName: string, table: Table, settings: BaseSettings): CellSource {
  const { separator, header, encoding, quote, gaps } = settings;
  const code = [
    `${raw} <- ${call(
      'read.csv',
      text(fileName),
      'header = FALSE',
      `skip = ${header}`,
      `nrows = ${rowCountOf(table)}`,
      `sep = ${text(separator)}`,
      `quote = ${text(quote)}`,
      `fileEncoding = ${text(ENCODINGS[encoding] ?? encoding)}`,
      'colClasses = "character"',
      'na.strings = character()',
    )}`,
    `gaps <- ${texts([...gaps])}`,
    `${raw}[] <- lapply(${raw}, tidied, gaps)`,
  ];
  return { code, fileName };
}

/** Gives the cells Assay's names and types. */
function typesCode(raw: string, { columns }: Table, settings?: BaseSettings): Code {
  const named = (type: Column['type']) => columns.filter((read) => read.type === type).map(({ name }) => name);
  const converted = (type: Column['type'], how: string) =>
    named(type).length > 0 && [
      `columns <- ${texts(named(type))}`,
      `${raw}[columns] <- lapply(${raw}[columns], ${how})`,
    ];
  return [
    `names(${raw}) <- ${texts(columns.map(({ name }) => name))}`,
    converted('number', settings?.decimal === ',' ? 'as_number, decimal = ","' : 'as_number'),
    converted('category', 'as_category'),
    converted('date', settings?.isMonthFirst ? 'as_time, order = "%m %d %Y"' : 'as_time'),
    columns.map(
      (read) =>
        read.type === 'category' &&
        !isInNaturalOrder(read) &&
        `${column(read.name, raw)} <- ${call('factor', column(read.name, raw), texts(read.levels))}`,
    ),
  ];
}

interface Destination {
  options: ReadOptions;
  /** The R variable to read into. */
  raw: string;
  mostBytes: number;
  /** The files that the script reads already, by name. */
  fileNames: ReadonlyMap<string, DataFile>;
}

/**
 * Reads the data into `raw`, and checks it. The user's own file serves if they have it and R would read it as Assay
 * did. Otherwise the table is handed over, in the script up to `mostBytes`.
 */
export async function readCode(
  file: DataFile,
  reading: Reading,
  { options, raw, mostBytes, fileNames }: Destination,
  work: Work,
): Promise<CellSource> {
  const { table, notes } = reading;
  const settings = baseSettings(reading, options);
  // The script finds all of its files in one folder, so no two may share a name.
  const isOwnName = (fileNames.get(file.name) ?? file) === file;
  const copyName = freeName(`${file.name.replace(/\.[^.]+(\.gz)?$/i, '')} for R`, (stem) =>
    fileNames.has(`${stem}.csv`),
  );
  const isOriginal = file.isOnDisk && isOwnName && (await suitsBaseR(file, reading, settings, work));
  const cells = isOriginal
    ? originalCells(raw, file.name, table, settings)
    : await carriedCells(table, raw, `${copyName}.csv`, mostBytes, work);
  const checksums: string[] = [];
  for (const read of table.columns) {
    await work.pause();
    checksums.push(String(columnChecksum(read, rowCountOf(table))));
  }
  const code = [
    notes.map((note) => comment(`Assay's note: ${note}`)),
    cells.code,
    typesCode(raw, table, isOriginal ? settings : undefined),
    table.label !== undefined && comment(`${column(table.label, raw)} labels the rows, and no analysis uses it.`),
    `check_reading(${raw}, ${callWith('c', checksums)})`,
  ];
  return { ...cells, code };
}
