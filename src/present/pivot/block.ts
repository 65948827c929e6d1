import type { TableStyle } from '../../recipe/table-style';
import type { Action } from '../action';

/** A row or a column of a pivot table. */
export interface PivotLine {
  /** Its level of each key. A subtotal's path is shorter, and the total's is empty. */
  path: string[];
  /** What its rows meet. Empty for the total. */
  condition: string;
  /** For a group that holds others. */
  fold?: { isFolded: boolean; action: Action };
}

export interface PivotColumn extends PivotLine {
  /** Its place among the block's `measures`. */
  measure: number;
  /** The folds of the groups along its path. */
  folds: PivotLine['fold'][];
  sort?: { order?: 'ascending' | 'descending'; action: Action };
}

export interface PivotMeasure {
  title: string;
  unit: 'count' | 'number' | 'date' | 'duration';
  shows: 'value' | 'share' | 'both';
  /** Absent for numbers too small or too large to write out. */
  decimals?: number;
  /** The user chose them for this table, so the project's style leaves them. */
  hasOwnDecimals?: boolean;
}

export interface PivotCell {
  /** Null where it is undefined. */
  value: number | null;
  share?: number | null;
  /** How deeply it is shaded, from 0 to 1. */
  shade?: number;
}

/** A table with nested headings down and across. `pivotGrid` lays it out for every view. */
export interface PivotBlock {
  type: 'pivot';
  title: string;
  caption?: string;
  /** The names of the keys, outermost first. */
  down: string[];
  across: string[];
  measures: PivotMeasure[];
  columns: PivotColumn[];
  style?: TableStyle;
  /** A group comes before those inside it. A cell is null where it has no rows, or its subtotal is not wanted. */
  rows: (PivotLine & { cells: (PivotCell | null)[] })[];
}
