import { DAY } from '../../table/calendar';
import type { DatePart } from '../../table/expression/dates';
import type { Query } from './query';

// Arithmetic that gives a gap or an infinity where a database would stop with an error. Every `x` is a defined name.

const ROUNDING = 1e-13;

/** The value of the first condition that holds, or else `otherwise`, or else NULL. */
export function cases(pairs: readonly (readonly [string, string])[], otherwise?: string): string {
  if (pairs.length === 0) return otherwise ?? 'NULL';
  const whens = pairs.map(([condition, value]) => `WHEN ${condition} THEN ${value}`).join(' ');
  return `CASE ${whens}${otherwise === undefined ? '' : ` ELSE ${otherwise}`} END`;
}

export const when = (condition: string, value: string, otherwise?: string) => cases([[condition, value]], otherwise);

export const among = (x: string, values: readonly (string | number)[]) =>
  values.length ? `${x} IN (${values.join(', ')})` : 'FALSE';

export const indicator = (q: Query, condition: string) => q.double(`CAST(${condition} AS INTEGER)`);

/** All three databases rank NaN above infinity, so it becomes a gap too. */
export const finite = (q: Query, x: string) => when(`abs(${x}) < ${q.number(Infinity)}`, x);

/** A threshold is often a value that the rows have. */
const slackOf = (q: Query, x: string, threshold: number) =>
  q.isRounded(x) && Number.isFinite(threshold) ? ROUNDING * Math.abs(threshold) : 0;

export const above = (q: Query, x: string, threshold: number) =>
  `${x} > ${q.number(threshold + slackOf(q, x, threshold))}`;

/** Whether x is below a threshold, or on it if `closed`. */
export function below(q: Query, x: string, threshold: number, closed = true): string {
  const slack = slackOf(q, x, threshold);
  return closed ? `${x} <= ${q.number(threshold + slack)}` : `${x} < ${q.number(threshold - slack)}`;
}

/** `valueOf` the bin that x is in. A value on an edge goes to the lower, unless a bin `startsAtEdge`. */
export const binOf = (
  q: Query,
  x: string,
  edges: readonly number[],
  valueOf: (bin: number) => string,
  startsAtEdge = false,
) => cases([...edges, Infinity].map((edge, bin) => [below(q, x, edge, !startsAtEdge), valueOf(bin)]));

export const SCALE_SQL = {
  log: (q: Query, x: string) => q.defineRounded(when(`${x} > 0`, `ln(${x})`)),
  // The last factor makes up for what 1 + x rounds away.
  log1p: (q: Query, x: string) =>
    q.defineRounded(
      cases([
        [`1 + ${x} = 1 OR ${x} = ${q.number(Infinity)}`, x],
        [`${x} > -1`, `ln(1 + ${x}) * (${x} / ((1 + ${x}) - 1))`],
      ]),
    ),
  sqrt: (q: Query, x: string) => q.define(when(`${x} >= 0`, `sqrt(${x})`)),
};

/** Spark's own floor and ceil give 64-bit integers. */
export const wholeBy = (q: Query, way: 'floor' | 'ceil', x: string) =>
  q.define(when(`abs(${x}) < ${q.number(2 ** 53)}`, q.double(`${way}(${x})`), x));

export const floor = (q: Query, sql: string) => wholeBy(q, 'floor', q.define(sql));

/** As `roundHalfEven`. The databases' own rounding differs from it, and among themselves. */
export function round(q: Query, x: string, decimals: number): string {
  const unit = q.number(Number(`1e${Math.min(308, Math.abs(Math.round(decimals)))}`));
  const [scale, unscale] = decimals < 0 ? '/*' : '*/';
  const scaled = q.define(`${x} ${scale} ${unit}`);
  const [down, up] = [wholeBy(q, 'floor', scaled), wholeBy(q, 'ceil', scaled)];
  const [low, high] = [down, up].map((whole) => `${whole} ${unscale} ${unit}`);
  return cases(
    [
      [`abs(${scaled}) >= ${q.number(Number.MAX_SAFE_INTEGER)}`, x],
      [`${x} - ${low} = ${high} - ${x}`, when(`floor(${down} / 2) * 2 = ${down}`, low, high)],
      [`${x} - ${low} < ${high} - ${x}`, low],
    ],
    high,
  );
}

export const daysOf = (q: Query, time: string) => q.define(`${time} / ${q.number(DAY)}`);

export function datePartOf(q: Query, time: string, part: DatePart): string {
  const day = floor(q, daysOf(q, time));
  if (part === 'hour') return floor(q, `(${time} - ${day} * ${DAY}) / ${DAY / 24}`);
  // 1 January 1970 was a Thursday.
  if (part === 'weekday') return q.define(`${day} + 4 - 7 * ${floor(q, `(${day} + 3) / 7`)}`);
  const field = part === 'dayOfYear' ? 'DOY' : part.toUpperCase();
  return q.define(q.double(`EXTRACT(${field} FROM DATE '1970-01-01' + CAST(${day} AS INTEGER))`));
}

/** The first of the values that `best`, which is greatest or least, picks: its label, or NULL if they are gaps. */
export function labelOfBest(q: Query, best: string, values: readonly string[], labels: readonly string[]): string {
  const target = q.define(values.length > 1 ? `${best}(${values.join(', ')})` : values[0]);
  return cases(values.map((value, k) => [`${value} = ${target}`, q.text(labels[k])]));
}
