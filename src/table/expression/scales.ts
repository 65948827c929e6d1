import { Problem } from '../../core/problem';
import { counted, quoted } from '../../core/words';
import { exp, expm1, log, log1p } from '../../numeric/portable';
import type { Table } from '../table';
import { mapNumbers } from './value';

interface Scale {
  apply: (value: number) => number;
  undo: (value: number) => number;
  allows: (value: number) => boolean;
  /** The values that it cannot take, in words. */
  refuses: string;
}

/** The changes of scale that can be undone, so that a model of one can be scored in the column's own units. */
export const SCALES = {
  log: { apply: log, undo: exp, allows: (value) => value > 0, refuses: 'zero or less' },
  log1p: { apply: log1p, undo: expm1, allows: (value) => value > -1, refuses: '-1 or less' },
  sqrt: { apply: Math.sqrt, undo: (value) => value * value, allows: (value) => value >= 0, refuses: 'negative' },
} satisfies Record<string, Scale>;

/** A linear change of scale, which keeps its numbers in sight for exports. */
export const stretch = (unit: number, origin: number) =>
  Object.assign((value: number) => value * unit + origin, { unit, origin });

export type Stretch = ReturnType<typeof stretch>;

export type ScaleName = keyof typeof SCALES;

export const isScaleName = (name: string): name is ScaleName => Object.hasOwn(SCALES, name);

/** The rows that some values are of, and the columns that they were made from. */
interface Origin {
  rows: Table;
  columns: string[];
}

/**
 * Refuses a value that the scale cannot take, and names the values as `subject`. In rows that collect their
 * `domainErrors`, it is noted there and becomes a gap.
 */
export function inDomain(values: Float64Array, name: ScaleName, subject: string, origin?: Origin): Float64Array {
  const { allows, refuses } = SCALES[name];
  const isRefused = (value: number) => !Number.isNaN(value) && !allows(value);
  const refused = values.filter(isRefused);
  if (refused.length === 0) return values;
  if (origin?.rows.domainErrors) {
    const { rowNumbers, domainErrors } = origin.rows;
    const byRowNumber = new Map<number, number>();
    values.forEach((value, row) => isRefused(value) && byRowNumber.set(rowNumbers[row], value));
    domainErrors.push({ scale: name, subject, columns: origin.columns, byRowNumber });
    return mapNumbers(values, (value) => (isRefused(value) ? NaN : value));
  }
  const wayOut = name === 'log' && refused.every((value) => value === 0) ? 'Use log1p, or filter' : 'Filter';
  throw new Problem(
    `${quoted(subject)} is ${refuses} in ${counted(refused.length, 'row')}, where ${name} has no value. ${wayOut} those rows out.`,
  );
}

/** Keeps gaps, and refuses what `inDomain` does. */
export const rescale = (values: Float64Array, name: ScaleName, subject: string, origin?: Origin) =>
  mapNumbers(inDomain(values, name, subject, origin), SCALES[name].apply);

export const SCALE_LABELS = { log: 'Logarithm', log1p: 'Logarithm of 1 + x', sqrt: 'Square root' };
