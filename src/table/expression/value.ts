import { GAP, type CategoryColumn, type Column } from '../column';
import type { Table } from '../table';
import type { Node } from './syntax';

/**
 * What a part of an expression comes to. An array of length 1 is a constant for every row. A condition is 1, 0, or
 * NaN where a gap leaves it unknown.
 */
export type Value =
  { type: 'number' | 'date' | 'condition'; values: Float64Array } | Pick<CategoryColumn, 'type' | 'codes' | 'levels'>;

/** The rows that an expression is evaluated on. */
export interface EvaluationScope {
  rows: Table;
  rowCount: number;
  /** On all the rows, or on those at the ascending `indices` alone. */
  evaluate(node: Node, indices?: Int32Array): Value;
}

export const constant = (type: 'number' | 'date' | 'condition', value: number): Value => ({
  type,
  values: Float64Array.of(value),
});

export const KIND_WORDS = { number: 'a number', date: 'a date', condition: 'a condition', category: 'text' };

export function mapNumbers(values: ArrayLike<number>, change: (value: number) => number): Float64Array {
  const changed = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) changed[i] = change(values[i]);
  return changed;
}

/** Row by row over two operands, either of which may be a constant. */
export function zipNumbers(a: ArrayLike<number>, b: ArrayLike<number>, join: (a: number, b: number) => number) {
  const joined = new Float64Array(a.length === 1 ? b.length : a.length);
  const [stepA, stepB] = [a.length === 1 ? 0 : 1, b.length === 1 ? 0 : 1];
  for (let i = 0; i < joined.length; i++) joined[i] = join(a[i * stepA], b[i * stepB]);
  return joined;
}

/** 1 at each gap and 0 elsewhere. An infinite value counts, because it would become a gap in a column. */
export function gapFlags(value: Value): Float64Array {
  if (value.type === 'category') return mapNumbers(value.codes, (code) => Number(code === GAP));
  return mapNumbers(value.values, (number) => Number(!Number.isFinite(number)));
}

/** Infinite values as gaps, which is how a column holds them. */
export const withoutInfinite = (values: Float64Array) =>
  values.includes(Infinity) || values.includes(-Infinity)
    ? mapNumbers(values, (value) => (Number.isFinite(value) ? value : NaN))
    : values;

/** A value as a column of `rowCount` rows. A condition becomes 1 and 0, and an infinite value a gap. */
export function valueAsColumn(value: Value, name: string, rowCount: number): Column {
  if (value.type === 'category') {
    const codes = value.codes.length === rowCount ? value.codes : new Int32Array(rowCount).fill(value.codes[0]);
    return { type: 'category', name, codes, levels: value.levels };
  }
  const finite = withoutInfinite(value.values);
  const values = finite.length === rowCount ? finite : new Float64Array(rowCount).fill(finite[0]);
  return { type: value.type === 'date' ? 'date' : 'number', name, values };
}
