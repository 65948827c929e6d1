import type { Work } from '../../core/work';
import type { ColumnType } from '../column';
import type { Lines } from '../write/lines';
import type { Cells } from './cells';
import type { SettingCheck } from './evidence';
import type { RowPattern } from './layout/patterns';
import type { ColumnPart } from './part';
import type { Remark } from './settle';
import type { ColumnPlan } from './value';

export type FileFormat = 'csv' | 'xlsx' | 'parquet' | 'arff' | 'json' | 'spss' | 'stata';

export interface Request {
  /** How many of the file's rows stand above the data. */
  above: number;
  /** How many rows to leave out at the end, not counting empty ones. */
  below: number;
  /** Empty rows count as rows of gaps, but for blank lines at the end and whatever follows the table. */
  keepsEmpty?: boolean;
  /** Rows that are no data, such as subtotals. */
  skips?: readonly RowPattern[];
  /** One for each column. A column without a plan is not read. */
  plans: readonly (ColumnPlan | undefined)[];
  /** The columns whose cells are wanted as the file spells them. */
  spelled?: readonly number[];
}

/** A run of rows. */
export interface RowBlock {
  rowCount: number;
  parts: (ColumnPart | undefined)[];
  /** The rows with their `spelled` cells. */
  runs: Lines[];
  /** The last rows as text, in the last block of a file that may have totals. */
  tail: string[][];
  shortRows: number;
  longRows: number;
  /** The empty rows that `keepsEmpty` keeps, whether or not it was set. */
  emptyRows: number;
}

export const TAIL_ROWS = 20;

/** What a format says about its table. */
export interface Facts {
  format: FileFormat;
  /** From a format that names its columns, and so has no titles, header row or totals. */
  names?: string[];
  /** The types that the format declares. */
  types?: (ColumnType | undefined)[];
  /** The order that it declares for each category's levels. */
  levels?: (string[] | undefined)[];
  sheets?: string[];
  sheet?: string;
  /** The rows, from 0, that a sheet shows to be headings of groups of columns. */
  groupRows?: number[];
  encoding?: string;
  separator?: string;
  remarks: Remark[];
  /** What the text shows about the encoding, the separator and the quotes that are given. */
  checks?: SettingCheck[];
}

/** An open file of any format. */
export interface Source {
  facts: Facts;
  /** The first rows as text, empty ones included. */
  head: string[][];
  /** The same rows by column. */
  sample: Cells[];
  read(request: Request, work: Work): Promise<RowBlock[]>;
}

/** How many rows to look at before reading: fewer in a wide table, and always some under a given header. */
export const headRows = (width: number, header = 0) =>
  20 * Math.floor(header / 20) + Math.max(40, Math.min(120, Math.floor(20_000 / width)));
