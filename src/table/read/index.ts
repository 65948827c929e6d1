import Papa from 'papaparse';
import { own } from '../../core/options';
import type { Work } from '../../core/work';
import { numberColumn } from '../column';
import { categoryOf } from '../levels';
import { tableOf, type Table } from '../table';
import type { ReadOptions } from './options';

export interface DataFile {
  name: string;
  bytes: Blob;
}

export interface Reading {
  table: Table;
  /** What was guessed at or left out, in plain sentences. */
  notes: string[];
}

/** Reads a clean, comma-separated UTF-8 file. */
export async function readTable(file: DataFile, options: ReadOptions, work: Work): Promise<Reading> {
  const [names, ...rows] = Papa.parse<string[]>(await file.bytes.text(), { skipEmptyLines: true }).data;
  await work.pause();
  const columns = names.map((name, i) => {
    const values = Float64Array.from(rows, (row) => (row[i] ? Number(row[i]) : NaN));
    const isText =
      own(options.types, name) === 'category' || rows.some((row, at) => row[i] && Number.isNaN(values[at]));
    return isText ? categoryOf(name, rows.length, (at) => rows[at][i] || null) : numberColumn(name, values);
  });
  return { table: { ...tableOf(columns, rows.length), label: options.label }, notes: [] };
}
