import { Problem } from '../../core/problem';
import { own } from '../../core/records';
import { quoted, quotedList } from '../../core/words';
import type { Input } from '../../forecasting/model';
import { columnNamed, type Table } from '../../table/table';
import { endOf, type Histories, type History } from './histories';
import type { InputTerm } from './inputs';
import { LONGEST_HORIZON, inputsInForce, type ForecastOptions } from './options';
import { labelAt, stampAt, stepsText, timeAt, unitOf, type Spacing } from './spacing';

// The periods to forecast, and the inputs in them.

const USUAL_HORIZONS: Record<string, number> = {
  hour: 24,
  day: 28,
  'working day': 20,
  week: 13,
  month: 12,
  quarter: 4,
  year: 3,
};
const LATEST_DATE = Date.UTC(9999, 11, 31);

export const longestOf = ({ histories }: Histories) =>
  histories.reduce((most, { values }) => Math.max(most, values.length), 0);

/** The periods after a history that have rows with an input. */
const plannedCount = ({ values, inputs }: History) =>
  Math.max(0, ...inputs.map((input) => input.findLastIndex((value) => !Number.isNaN(value)) + 1 - values.length));

export function horizonOf(set: Histories, { horizon: given, time }: Pick<ForecastOptions, 'horizon' | 'time'>): number {
  const { histories, spacing } = set;
  const planned = histories.reduce((most, history) => Math.max(most, plannedCount(history)), 0);
  const usual = Math.min(own(USUAL_HORIZONS, unitOf(spacing)) ?? 12, Math.ceil(longestOf(set) / 4));
  const horizon = given ?? Math.min(planned || usual, LONGEST_HORIZON);
  const furthest = timeAt(
    spacing,
    histories.reduce((last, history) => Math.max(last, endOf(history)), -Infinity) + horizon,
  );
  if (!(furthest <= (spacing.kind === 'numbers' ? Number.MAX_VALUE : LATEST_DATE)))
    throw new Problem(`${quoted(time)} cannot run that far ahead. Forecast fewer periods.`);
  return horizon;
}

/** Refuses a typed value that its column cannot hold. */
export function checkTyped(table: Table, options: ForecastOptions): void {
  for (const name of inputsInForce(options)) {
    const column = columnNamed(table, name);
    for (const { at, values } of options.future ?? []) {
      const value = own(values, name);
      const fits =
        column.type === 'category'
          ? column.levels.includes(String(value))
          : typeof value === 'number' && Math.abs(value) <= 1e100;
      if (value === undefined || fits) continue;
      const wayOut = column.type === 'category' ? `Choose from ${quotedList(column.levels)}` : 'Type a number';
      throw new Problem(
        `The future input ${quoted(name)} cannot be ${quoted(String(value))}, as it is for ${at}. ${wayOut}.`,
      );
    }
  }
}

/** A price holds until it changes, so each gap takes the value before it. Those at the start take the first. */
function carryForward(values: Float64Array): void {
  let held = values.find((value) => !Number.isNaN(value)) ?? 0;
  for (let at = 0; at < values.length; at++) values[at] = held = Number.isNaN(values[at]) ? held : values[at];
}

/** Gives what was typed for a term in the period of an index. */
export function typedInputs(spacing: Spacing, { future = [] }: ForecastOptions) {
  const typed = new Map(future.map(({ at, values }) => [String(at), values]));
  return (index: number, { column, level }: InputTerm): number | undefined => {
    const value = typed.size ? own(typed.get(String(stampAt(spacing, index))), column) : undefined;
    return value === undefined ? undefined : level === undefined ? Number(value) : Number(String(value) === level);
  };
}

/** Gives each series' inputs over its history and the horizon, with no gaps. */
export function inputPlanner({ terms, spacing, histories }: Histories, options: ForecastOptions, horizon: number) {
  const typedAt = typedInputs(spacing, options);
  function missing(history: History, { column }: InputTerm, future: Float64Array): Problem {
    const first = labelAt(spacing, endOf(history) + future.findIndex(Number.isNaN));
    const count = future.filter(Number.isNaN).length;
    const series = histories.length > 1 ? ` of the series ${quoted(history.name)}` : '';
    return new Problem(
      `The input ${quoted(column)} has no future value for ${stepsText(spacing, count)}${series}, from ${first}. Type them under “Future inputs”, add last rows that have the inputs and no ${quoted(options.column)}, or forecast fewer periods.`,
    ).withRemedy({ label: 'Repeat the last inputs', options: { repeatInputs: true } });
  }
  return (history: History): Input[] =>
    terms.map((term, at) => {
      const { length } = history.values;
      const values = new Float64Array(length + horizon).fill(NaN);
      values.set(history.inputs[at].subarray(0, values.length));
      const future = values.subarray(length);
      future.forEach((value, step) => (future[step] = typedAt(endOf(history) + step, term) ?? value));
      if (!options.repeatInputs && future.some(Number.isNaN)) throw missing(history, term, future);
      carryForward(values);
      return { name: term.name, values };
    });
}

/** What the user must know of the inputs. */
export function inputNotes({ histories, terms, spacing }: Histories, options: ForecastOptions): string[] {
  if (options.inputs.length && !inputsInForce(options).length)
    return [
      `This method takes no inputs, so ${quotedList(options.inputs)} played no part. Choose Automatic or ARIMA to use them.`,
    ];
  if (terms.length === 0) return [];
  const gappy = terms.filter((_, at) =>
    histories.some(({ values, inputs }) => inputs[at].subarray(0, values.length).some(Number.isNaN)),
  );
  const names = [...new Set(gappy.map(({ column }) => column))];
  return [
    ...(names.length
      ? [`Where a past ${unitOf(spacing)} lacks ${quotedList(names)}, the value before it stands in.`]
      : []),
    ...(options.repeatInputs ? [`A future ${unitOf(spacing)} that lacks an input takes that of the one before.`] : []),
  ];
}
