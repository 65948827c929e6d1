import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { defineTask, runAll, type Running } from '../core/work';
import { indicesWhere, takeNumbers } from '../numeric/indices';
import { solve } from '../numeric/least-squares';
import { correlation, mean, orNull } from '../numeric/summary';
import { reduceRows } from '../numeric/triangle';
import { sumOfSquares } from '../numeric/vectors';
import { GAP, takeColumn, type CategoryColumn, type Column } from '../table/column';
import { dropUnusedLevels, levelCounts, withLevels } from '../table/levels';
import { columnNamed, dataColumns, rowCountOf, type Table } from '../table/table';
import type { LearnContext } from './step';

const MOST_LEVELS = 50;
const MOST_COEFFICIENTS = 200;
/** The most milliseconds from 1970 that a date can hold. */
const LATEST_TIME = 8.64e15;

type Numbers = Exclude<Column, CategoryColumn>;

/** What an input adds to the mean. At a gap, or at a level that training lacked, it adds nothing. */
type Effect =
  { name: string; centre: number; slope: number } | { name: string; levels: readonly string[]; shifts: number[] };

export interface Equation {
  /** Null where the column has no values to learn from. */
  mean: number | null;
  effects: Effect[];
}

/** A column of the design: a number or one level's dummy, less its mean. */
interface Feature {
  input: Column;
  level: number;
  centre: number;
}

function featuresOf(input: Column): Feature[] {
  if (input.type !== 'category') return [{ input, level: GAP, centre: mean(input.values) }];
  const counts = levelCounts(input);
  const total = counts.reduce((sum, count) => sum + count, 0);
  // Levels that are seen once each would only memorize their rows.
  if (counts.length > Math.min(MOST_LEVELS, total / 2)) return [];
  return Array.from(counts, (count, level) => ({ input, level, centre: count / total })).slice(1);
}

function fill({ input, level, centre }: Feature, start: number, end: number, out: Float64Array, offset: number): void {
  const to = offset - start;
  if (input.type === 'category') {
    const { codes } = input;
    for (let row = start; row < end; row++)
      out[to + row] = codes[row] === GAP ? 0 : Number(codes[row] === level) - centre;
  } else {
    const { values } = input;
    for (let row = start; row < end; row++) out[to + row] = values[row] - centre || 0;
  }
}

/** The features that vary, cut to the best correlated where there are too many for the rows. */
function* strongest(features: Feature[], response: Float64Array): Running<Feature[]> {
  const values = new Float64Array(response.length);
  const scored: { feature: Feature; strength: number }[] = [];
  for (const feature of features) {
    fill(feature, 0, values.length, values, 0);
    const strength = Math.abs(correlation(values, response));
    if (Number.isFinite(strength + sumOfSquares(values))) scored.push({ feature, strength });
    yield;
  }
  const most = Math.min(MOST_COEFFICIENTS, Math.floor(response.length / 2));
  return scored
    .sort((a, b) => b.strength - a.strength)
    .slice(0, most)
    .map(({ feature }) => feature);
}

function effectOf(input: Column, terms: (Feature & { slope: number })[]): Effect {
  const { name } = input;
  if (input.type !== 'category') return { name, centre: terms[0].centre, slope: terms[0].slope };
  const shiftAt = (code: number) =>
    terms.reduce((sum, term) => sum + term.slope * (Number(term.level === code) - term.centre), 0);
  return { name, levels: input.levels, shifts: input.levels.map((_, code) => shiftAt(code)) };
}

const regress = defineTask(
  'impute.regress',
  function* ({ name, values }: Numbers, offered: Column[]): Running<Equation> {
    const rows = indicesWhere(values.length, (row) => !Number.isNaN(values[row]));
    const centre = mean(values);
    const response = takeNumbers(values, rows).map((value) => value - centre);
    const inputs = offered
      .filter((input) => input.name !== name)
      .map((input) => (rows.length < values.length ? takeColumn(input, rows) : input))
      .map((input) => (input.type === 'category' ? dropUnusedLevels(input) : input));
    const features = yield* strongest(inputs.flatMap(featuresOf), response);

    // Every column is centred, so the intercept is the mean.
    const triangle = yield* reduceRows(rows.length, features.length + 1, (start, end, block, stride) => {
      features.forEach((feature, j) => fill(feature, start, end, block, j * stride));
      block.set(response.subarray(start, end), features.length * stride);
    });
    const { kept, coefficients } = yield* solve(triangle, [...features.keys()], rows.length);
    const terms = kept.map((j, place) => ({ ...features[j], slope: coefficients[place] }));
    const effects = inputs.flatMap((input) => {
      const own = terms.filter((term) => term.input === input);
      return own.length ? [effectOf(input, own)] : [];
    });
    return { mean: orNull(centre), effects };
  },
);

/** Each column's least-squares equation on the others, but for the row labels and whatever gives a target away. */
export function learnEquations(training: Table, columns: Column[], { work, secret }: LearnContext) {
  const units = columns.map((column) => {
    if (column.type !== 'category') return column;
    throw new Problem(`${quoted(column.name)} holds categories, which regression cannot fill. Fill it with its mode.`);
  });
  const shared = dataColumns(training).filter(({ name }) => !secret?.isToldBy(name));
  const cost = 60 * rowCountOf(training) * shared.length * units.length;
  return runAll(work, regress, { units, count: units.length, shared, cost });
}

/** The column with its gaps filled from the table's other columns. */
export function filledBy({ mean: centre, effects }: Equation, table: Table, name: string): Column {
  const column = columnNamed(table, name, 'number', 'date');
  const gaps = indicesWhere(rowCountOf(table), (row) => Number.isNaN(column.values[row]));
  if (gaps.length === 0 || centre === null) return column;
  const sums = new Float64Array(gaps.length).fill(centre);
  for (const effect of effects) {
    if ('levels' in effect) {
      const { codes } = withLevels(takeColumn(columnNamed(table, effect.name, 'category'), gaps), effect.levels);
      for (let i = 0; i < gaps.length; i++) if (codes[i] !== GAP) sums[i] += effect.shifts[codes[i]];
    } else {
      const { values } = columnNamed(table, effect.name, 'number', 'date');
      for (let i = 0; i < gaps.length; i++) sums[i] += effect.slope * (values[gaps[i]] - effect.centre) || 0;
    }
  }
  const values = column.values.slice();
  const limit = column.type === 'date' ? LATEST_TIME : Number.MAX_VALUE;
  gaps.forEach((row, i) => {
    const value = Math.abs(sums[i]) <= limit ? sums[i] : centre;
    values[row] = column.type === 'date' ? Math.round(value) : value;
  });
  return { type: column.type, name, values };
}
