import { median } from 'd3-array';
import { decimalsFor, percent, rounded, toDigits, whole } from '../core/words';
import type { Cell } from '../table/column';
import type { Datum, Format, TableBlock, Undefined } from './presentation';

export const isUndefined = (datum: Datum): datum is Undefined => typeof datum === 'object' && datum !== null;

/** A cell's own digits, without the noise of binary fractions. */
export const exactly = (value: number) => (Number.isInteger(value) ? String(value) : String(toDigits(value, 12)));

const digitsFor = (size: number) => (size < 1 ? 3 : 4);

function pValueText(p: number): string {
  if (p < 1e-16) return '<1e−16';
  return p < 0.001 ? p.toExponential(0).replace('-', '−') : p.toFixed(3);
}

function ratioText(ratio: number): string {
  const distance = Math.abs(ratio - 1);
  if (ratio < 0.1 || ratio >= 10) return rounded(ratio, 3);
  return ratio.toFixed(distance > 0 ? Math.min(8, Math.max(3, decimalsFor(distance, 2))) : 3);
}

function secondsText(seconds: number): string {
  if (seconds < 0.01) return '<0.01 s';
  return seconds < 100 ? `${seconds.toFixed(seconds < 1 ? 2 : 1)} s` : `${rounded(seconds / 60, 2)} min`;
}

/** How to spell the numbers of one column. Those of like size get the same decimals, so that they compare at a glance. */
export function formatterFor(format: Format, data: readonly Datum[]): (value: number) => string {
  if (format === 'count') return whole;
  if (format === 'percent' || format === 'share') return (share) => percent(share);
  if (format === 'pValue') return pValueText;
  if (format === 'score') return (score) => rounded(score, 4, Math.abs(score) < 100 ? 3 : undefined);
  if (format === 'ratio') return ratioText;
  if (format === 'seconds') return secondsText;
  if (format !== 'number') return exactly;
  const sizes = data
    .flatMap((datum) => (typeof datum === 'number' && datum !== 0 ? [Math.abs(datum)] : []))
    .sort((a, b) => a - b);
  if (sizes.every(Number.isInteger)) return (value) => rounded(value);
  const [least, greatest] = [sizes[0], sizes.at(-1)!];
  const decimals = decimalsFor(greatest, digitsFor(greatest));
  // Scores on a scale of 1 may round to nothing. Other values must keep two digits.
  if (decimals <= 6 && (decimals >= decimalsFor(least, 2) || (greatest <= 1 && greatest >= 0.3 && least >= 1e-3))) {
    return (value) => rounded(value, 4, decimals);
  }
  return (value) =>
    Math.abs(value) < 1e-4 ? rounded(value) : rounded(value, 4, Number.isInteger(value) ? 0 : decimalsFor(value, 3));
}

export const textOf = (datum: Datum, spell: (value: number) => string) =>
  typeof datum === 'number' ? spell(datum) : typeof datum === 'string' ? datum : isUndefined(datum) ? 'undefined' : '';

/** Every cell of a table as it is shown. */
export function tableTexts({ columns, rows }: TableBlock): string[][] {
  const byColumn = columns.map(({ format, decimals }, at) =>
    decimals
      ? (value: number) => rounded(value, 4, Math.abs(value) < 1e6 ? decimals : undefined)
      : formatterFor(
          format,
          rows.map(({ cells }) => cells[at]),
        ),
  );
  return rows.map(({ cells, format }) => {
    const ofRow = format && formatterFor(format, cells);
    return cells.map((datum, at) => textOf(datum, ofRow ?? byColumn[at]));
  });
}

/** A table's header and its values in full, for a file. */
export const tableValues = ({ columns, rows }: TableBlock): Cell[][] => [
  columns.map(({ title }) => title),
  ...rows.map(({ cells }) => cells.map((datum) => (isUndefined(datum) ? null : datum))),
];

/** What follows a number's whole part. */
export const fractionOf = (text: string) => /(\.\d+)?(e−?\d+)?$/.exec(text)![0];

/** The longest fraction in each column of `texts`. Shorter ones are padded to it, so that decimal points align. */
export const longestFractions = ({ columns, rows }: TableBlock, texts: readonly string[][]) =>
  columns.map(({ format }, at) =>
    (format === 'number' || format === 'ratio') && !rows.some((row) => row.format)
      ? texts.map((row) => fractionOf(row[at])).reduce((a, b) => (b.length > a.length ? b : a), '')
      : '',
  );

/** For each column, the letters by which a typical number is padded. A heading padded alike stands over its numbers. */
export const typicalPads = ({ rows }: TableBlock, texts: readonly string[][], fractions: readonly string[]) =>
  fractions.map(({ length }, at) => {
    const numbers = length ? texts.filter((_, row) => typeof rows[row].cells[at] === 'number') : [];
    return median(numbers, (row) => length - fractionOf(row[at]).length) ?? 0;
  });
