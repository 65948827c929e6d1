import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { defineTask, runAll, type Running } from '../core/work';
import { indicesWhere, takeNumbers } from '../numeric/indices';
import { solveLeastSquares } from '../numeric/least-squares';
import { mean, orNull } from '../numeric/summary';
import { blockedQr } from '../numeric/qr';
import { sumOfSquares } from '../numeric/vectors';
import { GAP, takeColumn, type CategoryColumn, type Column } from '../table/column';
import { dropUnusedLevels, levelCounts, withLevels } from '../table/levels';
import { defaultInputs } from '../table/role';
import { columnNamed, dataColumns, rowCountOf, type Table } from '../table/table';
import type { LearnContext } from './step';

const MOST_LEVELS = 50;
const MOST_COEFFICIENTS = 200;
const CELLS_PER_YIELD = 200_000;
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

/**
 * The size of Pearson's r with a centred response, but for the response's own length, in one pass. A gap in `values`
 * stands for their mean, and one in the response drops its row. It is not finite where the values do not vary.
 */
function strengthOf(values: Float64Array, response: Float64Array): number {
  const origin = values.find((value, row) => !Number.isNaN(value + response[row])) ?? NaN;
  let count = 0;
  let sum = 0;
  let squares = 0;
  let products = 0;
  let responses = 0;
  for (let row = 0; row < values.length; row++) {
    const x = values[row] - origin;
    const y = response[row];
    if (Number.isNaN(x * y)) continue;
    count++;
    sum += x;
    squares += x * x;
    products += x * y;
    responses += y;
  }
  const spread = squares - sum * (sum / count);
  return spread < Infinity ? Math.abs(products - responses * (sum / count)) / Math.sqrt(spread) : NaN;
}

/** The features that vary, on the `rows` that have a response, cut to the best correlated where there are too many. */
function* strongest(inputs: Column[], response: Float64Array, rows: Int32Array): Running<Feature[]> {
  const taken = (input: Column) => (rows.length < response.length ? takeColumn(input, rows) : input);
  const [dummy, known] = [new Float64Array(rows.length), takeNumbers(response, rows)];
  // A number is copied only once it is chosen.
  const scored: { strength: number; feature: () => Feature }[] = [];
  for (const [place, input] of inputs.entries()) {
    if (input.type !== 'category')
      scored.push({ strength: strengthOf(input.values, response), feature: () => featuresOf(taken(input))[0] });
    else {
      for (const feature of featuresOf(dropUnusedLevels(taken(input) as CategoryColumn))) {
        fill(feature, 0, rows.length, dummy, 0);
        scored.push({ strength: strengthOf(dummy, known), feature: () => feature });
        yield;
      }
    }
    if (place % Math.ceil(CELLS_PER_YIELD / response.length) === 0) yield;
  }
  return scored
    .filter(({ strength }) => Number.isFinite(strength))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, Math.min(MOST_COEFFICIENTS, Math.floor(rows.length / 2)))
    .map(({ feature }) => feature());
}

type Term = Feature & { slope: number };

function effectOf(terms: Term[]): Effect {
  const [{ input }] = terms;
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
    const deviations = values.map((value) => value - centre);
    const response = takeNumbers(deviations, rows);
    const squares = sumOfSquares(response);
    const inputs = squares > 0 && squares < Infinity ? offered.filter((input) => input.name !== name) : [];
    const features = yield* strongest(inputs, deviations, rows);

    // Every column is centred, so the intercept is the mean.
    const triangle = yield* blockedQr(rows.length, features.length + 1, (start, end, block, stride) => {
      features.forEach((feature, j) => fill(feature, start, end, block, j * stride));
      block.set(response.subarray(start, end), features.length * stride);
    });
    const { kept, coefficients } = yield* solveLeastSquares(triangle, [...features.keys()], rows.length);
    const terms = new Map<string, Term[]>();
    kept.forEach((j, place) => {
      const term = { ...features[j], slope: coefficients[place] };
      terms.set(term.input.name, [...(terms.get(term.input.name) ?? []), term]);
    });
    const effects = inputs.filter((input) => terms.has(input.name)).map((input) => effectOf(terms.get(input.name)!));
    return { mean: orNull(centre), effects };
  },
);

/** Each column's least-squares equation on the others, but for the row labels and whatever gives a target away. */
export function learnEquations(training: Table, columns: Column[], { work, guard }: LearnContext) {
  const units = columns.map((column) => {
    if (column.type !== 'category') return column;
    throw new Problem(`${quoted(column.name)} holds categories, which regression cannot fill. Fill it with its mode.`);
  });
  const shared = defaultInputs(dataColumns(training)).filter(({ name }) => !guard?.leaks(name));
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
