import { rounded } from '../../core/words';
import type { Datum, Format, TableColumn } from '../presentation';

export const LEVEL = 0.05;

/** For a sentence: "p = 0.031", "p < 0.001". A value near the usual level keeps the digits that show its side. */
export const pText = (p: number) =>
  p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(Math.abs(p - LEVEL) < 0.0005 ? 5 : p < 0.1 ? 3 : 2)}`;

/** Digits enough to tell apart values that lie `spread` from one another, however far from zero they are. */
export const digitsFor = (value: number, spread: number, least = 4) =>
  value && spread ? Math.min(15, Math.max(least, 2 + Math.ceil(Math.log10(Math.abs(value / spread))))) : least;

/** "953 (95% interval 514 to 1,392)". */
export function intervalText({ estimate, low, high }: { estimate: number; low: number; high: number }): string {
  const show = (value: number) => rounded(value, digitsFor(value, high - low, 3));
  return `${show(estimate)} (95% interval ${show(low)} to ${show(high)})`;
}

export const orBecause = (value: number | null | undefined, reason: string): Datum => value ?? { reason };

export const columnHeading = (title: string, format: Format = 'text', explain?: string): TableColumn => ({
  title,
  format,
  explain,
});

export const symbolHeading = (title: string, format: Format, explain: string): TableColumn => ({
  ...columnHeading(title, format, explain),
  hasSymbol: true,
});

export const stat = (column: TableColumn, value: Datum) => ({ ...column, value });

export const NO_SPREAD = 'It needs at least two different values.';

export const ROWS = columnHeading('Rows', 'count', 'How many rows were used.');
export const MEAN = columnHeading('Mean', 'number', 'The sum of the values over their count. Extreme values pull it.');
export const MEDIAN = columnHeading('Median', 'number', 'The middle value: half lie below it and half above.');
export const MIN = columnHeading('Min', 'number', 'The least value.');
export const Q1 = columnHeading('Q1', 'number', 'The first quartile: a quarter of the values lie below it.');
export const Q3 = columnHeading('Q3', 'number', 'The third quartile: a quarter of the values lie above it.');
export const MAX = columnHeading('Max', 'number', 'The greatest value.');
export const SKEWNESS = columnHeading(
  'Skewness',
  'number',
  '0 for a symmetric shape; positive for a long right tail, negative for a long left one.',
);
export const KURTOSIS = columnHeading('Excess kurtosis', 'number', '0 for a normal shape, above 0 for heavier tails.');
export const SD = symbolHeading(
  'SD',
  'number',
  'Standard deviation: the typical distance of a value from the mean, dividing by n − 1.',
);
export const P_VALUE = symbolHeading(
  'p',
  'pValue',
  'How often chance alone would give a result at least this extreme if there were no real effect. It says nothing of the effect’s size.',
);

const COVERS = 'Intervals made this way cover the true value in 95% of random samples.';
export const LOW = columnHeading('95% low', 'number', `The lower end of the confidence interval. ${COVERS}`);
export const HIGH = columnHeading('95% high', 'number', `The upper end of the confidence interval. ${COVERS}`);
