import type { ForecastOptions } from '../../analyses/forecast/options';
import type { Compared } from '../../analyses/forecast/scores';
import { labelAt, prepositionFor, stepsText } from '../../analyses/forecast/spacing';
import { counted, named, percent, quoted, rounded, toDigits, whole } from '../../core/words';
import { sumBy } from '../../numeric/summary';
import { digitsFor } from '../explore/wording';
import { baselineName } from './backtest';
import type { ForecastResult } from './types';

/** Periods can be added up only where each is a total. */
export const sumsPeriods = ({ every, summary }: ForecastOptions) => every !== undefined && summary === 'total';

function expectation({ view: { spacing, shown }, horizon }: ForecastResult, options: ForecastOptions): string[] {
  const { mean, lower80, upper80 } = shown.forecast;
  const spread = upper80[0] - lower80[0];
  function show(value: number) {
    const digits = digitsFor(value, spread, 3);
    return rounded(spread ? toDigits(value, digits) : value, digits);
  }
  const label = (step: number) =>
    `${spacing.kind === 'numbers' ? `${named(options.time)} ` : ''}${labelAt(spacing, shown.start + shown.values.length + step)}`;
  const subject = `${quoted(options.column)}${shown.isTotal ? ' over all series' : options.by.length ? ` for ${quoted(shown.name)}` : ''}`;
  const chance = (step: number) =>
    spread ? `, with an 80% chance of ${show(lower80[step])} to ${show(upper80[step])}` : '';
  const last = horizon - 1;
  const first = `Expect ${subject} to be ${show(mean[0])} ${prepositionFor(spacing)} ${label(0)}${chance(0)}.`;
  if (last === 0) return [first];
  return [
    first,
    sumsPeriods(options)
      ? `The ${stepsText(spacing, horizon)} to ${label(last)} add up to ${show(sumBy(mean, (value) => value))}.`
      : `By ${label(last)} it is ${show(mean[last])}${spread ? ` (${show(lower80[last])} to ${show(upper80[last])})` : ''}.`,
  ];
}

/** Errors within this share of each other are a draw. */
const DRAW = 0.02;

/** An 80% interval that holds less often than this misleads. */
const TOO_NARROW = 0.6;

const beatsNaive = ({ mae, naive }: Compared) => mae! < (1 - DRAW) * naive.mae!;

function verdict(result: ForecastResult, { method }: ForecastOptions): string[] {
  const { backtest: scores, trials } = result.view.shown;
  if (!scores) return ['The history is too short for a backtest, so nothing shows how good this forecast is.'];
  const size = ({ wmape, mae }: Compared['naive']) => (wmape === null ? rounded(mae!, 3) : percent(wmape));
  const baseline = baselineName(result);
  const isWorse = scores.mae! > (1 + DRAW) * scores.naive.mae!;
  const relation = beatsNaive(scores) ? 'which beats' : isWorse ? 'which is worse than' : 'which is no better than';
  const against =
    method === baseline.replace(' ', '-') ? '' : `, ${relation} the ${baseline} forecast’s ${size(scores.naive)}`;
  return [
    `In a backtest from ${counted(trials.length, 'origin')} it was off by ${size(scores)}${against}, and its 80% intervals held ${scores.coverage80! < TOO_NARROW ? 'only ' : ''}${percent(scores.coverage80!, 0)} of the time.`,
  ];
}

function overSeries(result: ForecastResult): string[] {
  const { series, backtest } = result;
  if (series.length < 2 || !backtest) return [];
  const tested = series.flatMap((each) => each.backtest ?? []);
  const off = backtest.wmape === null ? '' : `, and together their errors come to ${percent(backtest.wmape)}`;
  return [
    `Taken one by one, ${whole(tested.filter(beatsNaive).length)} of ${whole(tested.length)} series beat the ${baselineName(result)} forecast${off}.`,
  ];
}

export const summaryOf = (result: ForecastResult, options: ForecastOptions) => [
  ...expectation(result, options),
  ...verdict(result, options),
  ...overSeries(result),
];
