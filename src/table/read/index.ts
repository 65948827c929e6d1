import { Problem } from '../../core/problem';
import { counted, quoted, quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { lengthOf, type ColumnType } from '../column';
import { noSuchColumn, tableOf, type Table } from '../table';
import type { Lines } from '../write/lines';
import { swallowedRows } from './csv/swallowed';
import type { DataFile } from './data-file';
import { readDataRows } from './data-rows';
import { declaredColumns, spellColumns, type DeclaredTable } from './declared';
import { Contradicted, review, stopIfContradicted, type Contradiction } from './evidence';
import { findLayout, type TableLayout } from './layout';
import { checkFooter, checkHeader } from './layout/checks';
import { filledLengthOf } from './layout/rows';
import { checkShape } from './limits';
import { openFile } from './open';
import type { DateOrder, Decimal, Guess, ReadOptions, ReadSettings } from './options';
import type { Remark } from './settle';
import { sheetSource } from './sheet';
import type { FileFormat, Source } from './source';
import { isNotUtf8 } from './text';
import { withIndexMarked } from './traits';
import type { ColumnPlan } from './value';

export type { DataFile };

/** Each setting as it was used, whether given or guessed. One that does not apply to the file is left out. */
export interface UsedSettings {
  sheet?: string;
  encoding?: string;
  separator?: string;
  header?: number;
  /** That of most number columns. */
  decimal?: Decimal;
  /** That of most date columns. */
  dateOrder?: DateOrder;
  /** The marks of a gap: those given, or the usual ones that the file has. */
  missing?: string[];
}

export interface Reading {
  table: Table;
  /** What was guessed at or left out, in plain sentences. */
  notes: string[];
  format: FileFormat;
  /** A workbook's sheets. */
  sheets: string[];
  /** Where the sheet was guessed, the others that may hold a table. */
  otherSheets: string[];
  settings: UsedSettings;
  /** The guesses that the file could not settle, which the user should look at. */
  ambiguous: Guess[];
  /** The settings that the file speaks against, switched off or not. Their notes are among `notes`. */
  contradictions: Contradiction[];
  /** The given settings that were used, with this file's evidence for them. */
  options: ReadOptions;
  /** The top left of the file as text, with its titles and empty rows. `settings.header` counts these rows from 1. */
  rawRows: string[][];
  /** If `keepsText` asks, this reads the table's rows once more, as the file spells them. */
  asWritten?: (work: Work) => Promise<Lines[]>;
}

const RAW_ROWS = 30;
const RAW_COLUMNS = 100;

function usual<Key extends 'decimal' | 'dateOrder'>(plans: readonly ColumnPlan[], type: ColumnType, key: Key) {
  const values = plans.filter((plan) => plan.type === type).map((plan) => plan[key]);
  const count = (value: ColumnPlan[Key]) => values.filter((other) => other === value).length;
  return [...new Set(values)].sort((a, b) => count(b) - count(a)).at(0);
}

const checkStart = (source: Source, options: ReadOptions) => [
  ...(source.facts.checks ?? []),
  ...checkHeader(source, options),
];

function layoutOf(name: string, source: Source, options: ReadSettings): TableLayout {
  const { facts, head } = source;
  if (!facts.names?.length && !head.some(filledLengthOf)) {
    const what = facts.sheet ? `The sheet ${quoted(facts.sheet)} of ${quoted(name)}` : quoted(name);
    throw new Problem(`${what} is empty. Choose ${facts.sheet ? 'a sheet or ' : ''}a file that holds a table.`);
  }
  stopIfContradicted(checkStart(source, options), options);
  const layout = findLayout(source, options);
  checkShape(0, layout.headings.length);
  return layout;
}

/** A type for a column that the file lacks stops nothing: whatever uses that column will say that it is gone. */
function unusedTypes(names: readonly string[], { types = {} }: ReadOptions): Remark[] {
  const known = new Set(names);
  const unknown = Object.keys(types).filter((name) => !known.has(name));
  return unknown.length ? [{ note: `A type is set for ${quotedList(unknown)}, which this file does not have.` }] : [];
}

const emptyRowRemarks = (count: number): Remark[] =>
  count ? [{ note: `${counted(count, 'empty row is', 'empty rows are')} kept, with a gap in every column.` }] : [];

const doubtsIn = (remarks: readonly Remark[]) => [...new Set(remarks.flatMap(({ doubt }) => doubt ?? []))];

const otherSheetsIn = (remarks: readonly Remark[]) => remarks.find(({ others }) => others)?.others ?? [];

const noRows = (name: string) =>
  new Problem(`${quoted(name)} has the names of its columns but no rows. Export it again with its data.`);

function readDeclared(name: string, given: DeclaredTable, options: ReadSettings): Reading {
  const { format, sheets = [], sheet, encoding, checks = [] } = given.facts;
  stopIfContradicted(checks, options);
  const { notes, contradictions, evidence } = review(checks, options);
  const { columns, named, remarks: misfits } = declaredColumns(name, given, options);
  const rowCount = lengthOf(columns[0]);
  if (rowCount === 0) throw noRows(name);
  const names = columns.map((column) => column.name);
  const remarks = [...given.facts.remarks, ...misfits, ...unusedTypes(names, options)];
  return {
    table: tableOf(columns, rowCount),
    notes: [...notes, ...remarks.map(({ note }) => note)],
    contradictions,
    options: { ...options, evidence },
    format,
    sheets,
    settings: { sheet, encoding },
    otherSheets: otherSheetsIn(remarks),
    ambiguous: doubtsIn(remarks),
    asWritten: options.keepsText ? (work) => spellColumns(named, work) : undefined,
    rawRows: [],
  };
}

async function readSource(
  name: string,
  source: Source,
  layout: TableLayout,
  options: ReadSettings,
  work: Work,
): Promise<Reading> {
  const { read, rows, notes: leftOut, footerRowsKept } = await readDataRows(source, layout, options, work);
  if (read.rowCount === 0) throw noRows(name);

  const checks = [...checkStart(source, options), ...read.checks, ...checkFooter(footerRowsKept)];
  stopIfContradicted(checks, options);
  const { notes, contradictions, evidence } = review(checks, options);
  const columns = read.columns.filter((column) => column !== undefined);
  if (columns.length === 0) throw new Problem(`${quoted(name)} holds only gaps. Choose a file that holds a table.`);
  const names = columns.map((column) => column.name);
  const { format, sheets = [], sheet, encoding, separator } = source.facts;
  const remarks: Remark[] = [
    ...source.facts.remarks,
    ...layout.remarks,
    ...leftOut.map((note) => ({ note })),
    ...read.remarks,
    ...emptyRowRemarks(rows.keepsEmpty ? read.emptyRows : 0),
    ...read.strayRemarks(),
    ...swallowedRows(columns, layout.headings.length, separator),
    ...unusedTypes(names, options),
  ];
  const header = source.facts.names ? undefined : layout.header;
  const [decimal, dateOrder] = [usual(read.plans, 'number', 'decimal'), usual(read.plans, 'date', 'dateOrder')];
  async function asWritten(ownWork: Work) {
    const spelled = read.columns.flatMap((column, at) => (column ? at : []));
    const plans = read.plans.map(() => undefined);
    const blocks = await source.read({ ...rows, plans, spelled }, ownWork);
    return blocks.flatMap(({ runs }) => runs);
  }
  return {
    table: tableOf(read.columns[0] ? withIndexMarked(columns, layout.headings) : columns, read.rowCount),
    notes: [...notes, ...remarks.map(({ note }) => note)],
    contradictions,
    options: { ...options, evidence },
    format,
    sheets,
    settings: { sheet, encoding, separator, header, decimal, dateOrder, missing: options.missing ?? read.marks },
    otherSheets: otherSheetsIn(remarks),
    ambiguous: doubtsIn(remarks),
    asWritten: options.keepsText ? asWritten : undefined,
    rawRows: source.head.slice(0, Math.max(RAW_ROWS, layout.above + 10)).map((row) => row.slice(0, RAW_COLUMNS)),
  };
}

/** Takes a file for UTF-8 first, and has its encoding detected only if some byte proves otherwise. */
async function inItsEncoding<Output>(attempt: (needsDetection: boolean) => Promise<Output>): Promise<Output> {
  try {
    return await attempt(false);
  } catch (error) {
    if (isNotUtf8(error)) return attempt(true);
    throw error;
  }
}

/** Starts again without any setting that was made for another file, as soon as this one contradicts it. */
async function readWhole(file: DataFile, options: ReadSettings, work: Work): Promise<Reading> {
  try {
    return await inItsEncoding(async (needsDetection) => {
      const [opening, rest] = work.split([1, 3]);
      const source = await openFile(file, options, { needsDetection, isPreview: false }, opening);
      opening.onProgress(1);
      if ('declared' in source) return readDeclared(file.name, source, options);
      return readSource(file.name, source, layoutOf(file.name, source, options), options, rest);
    });
  } catch (error) {
    if (!(error instanceof Contradicted)) throw error;
    const { setting, message: note } = error;
    const reading = await readWhole(file, { ...options, [setting]: undefined }, work);
    return {
      ...reading,
      notes: [note, ...reading.notes],
      contradictions: [{ setting, note }, ...reading.contradictions],
    };
  }
}

/** Reads a file of any supported format. Whatever `options` leaves out is guessed. */
export async function readTable(file: DataFile, options: ReadSettings, work: Work): Promise<Reading> {
  const reading = await readWhole(file, options, work);
  const { label } = options;
  const names = reading.table.columns.map(({ name }) => name);
  if (label !== undefined && !names.includes(label)) {
    throw new Problem(`The row labels cannot be found. ${noSuchColumn(label, names).message}`);
  }
  work.onProgress(1);
  return { ...reading, table: { ...reading.table, label } };
}

/** The last start of each file that was previewed, because a workbook or JSON must be parsed whole to get it. */
const starts = new WeakMap<Blob, { key: string; source: Source | DeclaredTable }>();

const startOf = ({ facts, head, sample }: Source, header: number) => ({
  ...sheetSource({ facts, columns: sample }, header),
  head,
});

/** The first hundred rows or so, as `options` would read them. Later rows may still change a column's type. */
export async function previewTable(file: DataFile, given: ReadOptions, work: Work): Promise<Reading> {
  const options = { ...given, evidence: undefined };
  const { sheet, encoding, separator, quote, header = 0 } = options;
  const key = JSON.stringify([sheet, encoding, separator, quote, Math.floor(header / 20)]);
  let start = starts.get(file.bytes);
  if (start?.key !== key) {
    const opened = await inItsEncoding((needsDetection) =>
      openFile(file, options, { needsDetection, isPreview: true }, work),
    );
    start = { key, source: 'declared' in opened ? opened : startOf(opened, header) };
    starts.set(file.bytes, start);
  }
  if ('declared' in start.source) return readDeclared(file.name, start.source, options);
  const layout = layoutOf(file.name, start.source, options);
  // Cells past the header show in columns of their own, so that the user sees what a wrong separator does.
  const headings = start.source.sample.map((_, at) => layout.headings[at] ?? '');
  return readSource(file.name, start.source, { ...layout, headings }, options, work);
}
