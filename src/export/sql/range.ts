import { cases, when } from './numbers';
import type { Query } from './query';

// Products, ratios and powers that give 0 or an infinity past the range of doubles, where PostgreSQL would stop.

/** The logarithms of the sizes past which a double rounds to 0 or to infinity. */
const [LEAST_LOG, MOST_LOG] = [-745.133, 709.7827];

const logOfSize = (x: string) => `ln(NULLIF(abs(${x}), 0))`;

/** `exact`, unless the logarithm of its size is out of range. An infinite operand is no error, and passes through. */
function inRange(q: Query, exact: string, logSize: string, sign: string): string {
  if (!q.dialect.stopsOutOfRange) return exact;
  return cases(
    [
      [`${logSize} < ${LEAST_LOG}`, q.number(0)],
      [`${logSize} BETWEEN ${MOST_LOG} AND 1e300`, `${sign} * ${q.number(Infinity)}`],
    ],
    exact,
  );
}

/** `exact`, which is x times a known factor, so that it can leave the range at one end only. */
function stretched(q: Query, x: string, factor: number, exact: string): string {
  const size = Math.abs(factor);
  if (!q.dialect.stopsOutOfRange || !Number.isFinite(size) || size === 0 || (size > 0.5 && size <= 1)) return exact;
  return size < 1
    ? when(`abs(${x}) < ${q.number(Number.MIN_VALUE / size)}`, q.number(0), exact)
    : when(`abs(${x}) >= ${q.number(Number.MAX_VALUE / size)}`, `${x} * ${q.number(factor * Infinity)}`, exact);
}

export const timesNumber = (q: Query, x: string, factor: number) =>
  stretched(q, x, factor, `${x} * ${q.number(factor)}`);

export const overNumber = (q: Query, x: string, divisor: number) =>
  stretched(q, x, 1 / divisor, `${x} / ${q.number(divisor)}`);

export const times = (q: Query, a: string, b: string) =>
  inRange(q, `${a} * ${b}`, `${logOfSize(a)} + ${logOfSize(b)}`, `sign(${a}) * sign(${b})`);

export function squareSql(q: Query, x: string): string {
  if (!q.dialect.stopsOutOfRange) return `${x} * ${x}`;
  const [least, most] = [Number.MIN_VALUE, Number.MAX_VALUE].map((end) => q.number(Math.sqrt(end)));
  return cases(
    [
      [`abs(${x}) < ${least}`, q.number(0)],
      [`abs(${x}) >= ${most}`, q.number(Infinity)],
    ],
    `${x} * ${x}`,
  );
}

export const divideSql = (q: Query, a: string, b: string) =>
  cases([
    [`${b} <> 0`, inRange(q, `${a} / ${b}`, `${logOfSize(a)} - ${logOfSize(b)}`, `sign(${a}) * sign(${b})`)],
    [`${b} = 0 AND ${a} <> 0`, `${a} * ${q.number(Infinity)}`],
  ]);

export function power(q: Query, a: string, b: string): string {
  // Bounded, so that the test itself stays in range.
  const exponent = `sign(${b}) * least(greatest(abs(${b}), 1e-200), 1e200)`;
  const exact = inRange(q, `power(${a}, ${b})`, `${exponent} * ${logOfSize(a)}`, `power(sign(${a}), ${b})`);
  return q.defineRounded(
    cases([
      [`${a} = 0 AND ${b} < 0`, q.number(Infinity)],
      [`${a} >= 0 OR ${b} = floor(${b})`, exact],
    ]),
  );
}

/** Any smaller exponent than `least` gives 0. */
export const exp = (q: Query, x: string, least = LEAST_LOG) =>
  q.defineRounded(
    cases(
      [
        [`${x} < ${least}`, q.number(0)],
        [`${x} > ${MOST_LOG}`, q.number(Infinity)],
      ],
      `exp(${x})`,
    ),
  );
