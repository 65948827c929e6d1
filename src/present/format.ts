import { decimalsFor, percent, rounded, toDigits, whole } from '../core/words';
import type { TableStyle } from '../recipe/table-style';
import type { Cell } from '../table/column';
import { LEVEL } from './explore/wording';
import type { Compound, Datum, Format, StatsBlock, TableBlock, Undefined } from './presentation';

/** What stands for a value that is undefined. */
export const DASH = '–';

export const isUndefined = (datum: Datum): datum is Undefined => typeof datum === 'object' && datum !== null;

/** A cell's own digits, without the noise of binary fractions. */
export const exactly = (value: number) => (Number.isInteger(value) ? String(value) : String(toDigits(value, 12)));

type Formatter = (value: number) => string;

export interface Spelling extends TableStyle {
  /** For a spreadsheet: no value is cut to a bound, or to few digits, to line up with its column. */
  keepsDigits?: boolean;
}

const USUAL_DECIMALS = 3;
/** A column takes no more decimals, or digits in all, for the sake of its small values. */
const [MOST_SHARED_DECIMALS, MOST_SHARED_DIGITS] = [4, 8];
const LARGEST_RATIO = 1e6;

const scientific = (value: number, digits = 3) =>
  value
    .toExponential(digits - 1)
    .replace('e+', 'e')
    .replaceAll('-', '−');

const ownDigits = (value: number) =>
  Math.abs(value) < 1e-4 ? scientific(value) : rounded(value, 3, decimalsFor(value, 3));

export const isRoundedAway = (value: number, decimals: number) =>
  value !== 0 && Math.abs(value) < Number(`5e-${decimals + 1}`);

/** On a known scale, where a value may round to nothing. */
const fixed =
  (decimals: number): Formatter =>
  (value) =>
    rounded(value, 4, decimals);

/** In unknown units, where a small value may matter as much as any. */
const fixedUnlessTiny =
  (decimals: number): Formatter =>
  (value) =>
    isRoundedAway(value, decimals) ? scientific(value) : rounded(value, 4, decimals);

function pValueText(p: number, { decimals = 0, keepsDigits }: Spelling): string {
  const places = Math.max(USUAL_DECIMALS, decimals);
  const least = Number(`1e-${places}`);
  if (p < least && !keepsDigits) return `< ${least.toFixed(places)}`;
  if (p < least) return p < 1e-16 ? '< 1e−16' : scientific(p);
  // A value just under the usual level must not read as the level itself.
  let shown = places;
  while (p < LEVEL && Number(p.toFixed(shown)) >= LEVEL && shown < 8) shown++;
  return p.toFixed(shown);
}

function ratioText(ratio: number, { decimals = USUAL_DECIMALS, keepsDigits }: Spelling): string {
  if (ratio >= LARGEST_RATIO) return scientific(ratio);
  if (!keepsDigits) return fixedUnlessTiny(decimals)(ratio);
  return ratio < 0.1 ? ownDigits(ratio) : fixed(Math.min(8, Math.max(decimals, decimalsFor(ratio - 1, 2))))(ratio);
}

function secondsText(seconds: number): string {
  if (seconds < 0.01) return '<0.01 s';
  return seconds < 100 ? `${seconds.toFixed(seconds < 1 ? 2 : 1)} s` : `${rounded(seconds / 60, 2)} min`;
}

/** The decimals that give the greatest value four digits and the small ones two. One too small for that keeps its own. */
function sharedDecimals(sizes: readonly number[], keepsDigits = false): Formatter {
  const [least, greatest] = [sizes[0], sizes.at(-1)!];
  const forGreatest = decimalsFor(greatest, greatest < 1 ? 3 : 4);
  if (forGreatest > 6) return (value) => (value === 0 ? '0' : scientific(value));
  // Scores on a scale of 1 may round to nothing.
  if (forGreatest >= decimalsFor(least, 2) || (greatest <= 1 && greatest >= 0.3 && least >= 1e-3))
    return fixed(forGreatest);
  const wholeDigits = Math.round(greatest).toFixed().length;
  const most = Math.max(forGreatest, Math.min(MOST_SHARED_DECIMALS, MOST_SHARED_DIGITS - wholeDigits));
  const needs = (value: number) => (Number.isInteger(value) ? 0 : decimalsFor(value, keepsDigits ? 3 : 2));
  const decimals = sizes.map(needs).reduce((all, own) => (own <= most ? Math.max(all, own) : all), forGreatest);
  return (value) => (needs(value) > most ? ownDigits(value) : rounded(value, 4, decimals));
}

function numberFormatter(data: readonly Datum[], { decimals, keepsDigits }: Spelling): Formatter {
  const sizes = data
    .flatMap((datum) => (typeof datum === 'number' && datum !== 0 ? [Math.abs(datum)] : []))
    .sort((a, b) => a - b);
  if (sizes.every(Number.isInteger)) return (value) => rounded(value);
  return decimals === undefined ? sharedDecimals(sizes, keepsDigits) : fixedUnlessTiny(decimals);
}

/** Alone, all or nothing needs no decimal. Among other shares it takes theirs. */
function percentFormatter(data: readonly Datum[]): Formatter {
  const isMixed = data.some((datum) => typeof datum === 'number' && datum !== 0 && datum !== 1);
  return (share) => (isMixed && (share === 0 || share === 1) ? `${100 * share}.0%` : percent(share));
}

function plainFormatter(format: Format, data: readonly Datum[], spelling: Spelling): Formatter {
  const { decimals, keepsDigits } = spelling;
  const usual = fixed(decimals ?? USUAL_DECIMALS);
  switch (format) {
    case 'text':
    case 'exact':
      return exactly;
    case 'count':
      return whole;
    case 'percent':
    case 'share':
      return percentFormatter(data);
    case 'seconds':
      return secondsText;
    case 'pValue':
      return (p) => pValueText(p, spelling);
    case 'ratio':
      return (ratio) => ratioText(ratio, spelling);
    case 'score':
      return (score) => (Math.abs(score) < 100 ? usual(score) : rounded(score));
    case 'correlation':
      return keepsDigits ? numberFormatter(data, spelling) : usual;
    case 'df':
      return (df) => (Number.isInteger(df) ? whole(df) : rounded(df, 4, decimals ?? (keepsDigits ? 3 : 2)));
    case 'statistic':
      // A rank sum is exact, and ends in a half at most.
      return (value) =>
        Number.isInteger(2 * value) && decimals === undefined
          ? rounded(value, 4, Number.isInteger(value) ? 0 : 1)
          : keepsDigits && Math.abs(value) < 0.1
            ? ownDigits(value)
            : usual(value);
    case 'number':
      return numberFormatter(data, spelling);
  }
}

/** How to spell the numbers of one column, which share their decimals so that they compare at a glance. */
export function formatterFor(format: Format, data: readonly Datum[], spelling: Spelling = {}): Formatter {
  const spell = plainFormatter(format, data, spelling);
  // APA style drops the zero from what cannot exceed 1.
  return spelling.apa && (format === 'pValue' || format === 'correlation')
    ? (value) => spell(value).replace(/(?<!\d)0\./, '.')
    : spell;
}

const textOf = (datum: Datum, spell: Formatter) =>
  typeof datum === 'number' ? spell(datum) : typeof datum === 'string' ? datum : isUndefined(datum) ? DASH : '';

export const compoundText = ({ pattern, values }: Compound, spell: Formatter) =>
  values.reduce<string>((text, value) => text.replace('#', value === null ? DASH : spell(value)), pattern);

/** A headline number as it is shown. */
export const statText = ({ format, value }: StatsBlock['stats'][number], style?: TableStyle) =>
  textOf(value, formatterFor(format, [value], style)) || DASH;

/** Every cell of a table as it is shown. */
export function tableTexts({ columns, rows, style }: TableBlock, spelling: Spelling = style ?? {}): string[][] {
  const byColumn = columns.map(({ format, decimals }, at): Formatter => {
    const data = rows.flatMap((row) => (row.format ? [] : [row.cells[at]]));
    if (!decimals) return formatterFor(format, data, spelling);
    if (format === 'percent') return (share) => percent(share, decimals);
    return (value) => rounded(value, 4, Math.abs(value) < 1e6 ? (spelling.decimals ?? decimals) : undefined);
  });
  const ofCompounds = spelling.decimals !== undefined && fixedUnlessTiny(spelling.decimals);
  return rows.map(({ cells, format, compounds }) => {
    const ofRow = format && formatterFor(format, cells, spelling);
    return cells.map((datum, at) =>
      ofCompounds && compounds?.[at] ? compoundText(compounds[at], ofCompounds) : textOf(datum, ofRow ?? byColumn[at]),
    );
  });
}

/** A table's header and its values in full, for a file. */
export const tableValues = ({ columns, rows }: TableBlock): Cell[][] => [
  columns.map(({ title }) => title),
  ...rows.map(({ cells }) => cells.map((datum) => (isUndefined(datum) ? null : datum))),
];

/** Why the dashes among `data` are there, for a reader who cannot point at them. */
export function dashNote(data: readonly Datum[]): string | false {
  const reasons = new Set(data.filter(isUndefined).map(({ reason }) => reason));
  return reasons.size > 0 && ['A dash marks a value that cannot be computed.', ...reasons].join(' ');
}
