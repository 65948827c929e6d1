import * as z from 'zod';
import { choiceOption, countOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { counted, listed, quoted } from '../../core/words';
import { defineTask, runAll, runOne } from '../../core/work';
import { acf, pacf, whiteNoiseBand } from '../../forecasting/autocorrelation';
import { decompose, strengths } from '../../forecasting/decompose';
import { filled } from '../../forecasting/gaps';
import { decomposeTwice } from '../../forecasting/seasons';
import { blocksOf } from '../../numeric/indices';
import { extent, orNull, sumBy } from '../../numeric/summary';
import { cellAt } from '../../table/column';
import { defineAnalysis } from '../analysis';
import { gapPeriodNotes, historiesOf, shownSeries, totalHistory } from './histories';
import { odditiesOf } from './oddities';
import { seasonShape, seriesShape } from './options';
import { stampAt, stepsText, unitOf, type Seasons } from './spacing';
import { suggestSeries } from './suggest';

const seasonsOptions = z
  .strictObject({
    kind: z.literal('seasons'),
    ...seriesShape,
    method: choiceOption(
      'Method',
      { stl: 'STL', classical: 'Classical' },
      { description: 'STL lets the season change slowly. The classical method keeps it fixed.' },
    ).default('stl'),
    type: choiceOption(
      'Season',
      { additive: 'Adds to the trend', multiplicative: 'Multiplies the trend' },
      { description: 'It multiplies where the swings grow with the level.' },
    ).default('additive'),
    seasonalWindow: countOption(3, 9999)
      .optional()
      .meta({
        title: 'Seasonal window',
        description: 'How many seasons each estimate of the season draws on. An even number is raised by one.',
        placeholder: 'Automatic',
        when: { method: ['stl'] },
        advanced: true,
      }),
    ...seasonShape,
  })
  .meta({ title: 'Trend and seasons', description: 'How much is trend, how much season, and how much noise?' });

type Settings = Pick<z.output<typeof seasonsOptions>, 'method' | 'type' | 'seasonalWindow'> & Seasons;

const NANOSECONDS_A_PERIOD = 5000;
const SERIES_A_UNIT = 50;
const MOST_LAGS = 400;

const isPositive = (values: Float64Array) => values.every((value) => value > 0);

/** The parts of a series with no gaps, if it spans two seasons. */
function partsOf(values: Float64Array, { period, longPeriod, ...settings }: Settings) {
  const { method, type, seasonalWindow } = settings;
  if (period < 2 || values.length < 2 * period || (type === 'multiplicative' && !isPositive(values))) return undefined;
  const hasTwo =
    longPeriod && values.length >= 2 * longPeriod && method === 'stl' && type === 'additive' && !seasonalWindow;
  const parts = hasTwo
    ? decomposeTwice(values, period, longPeriod)
    : { longSeasonal: undefined, ...decompose(values, period, settings) };
  const { trend, season } = strengths(parts, type);
  const long = parts.longSeasonal && strengths({ ...parts, seasonal: parts.longSeasonal }, type).season;
  return { ...parts, strength: { trend: orNull(trend), season: orNull(season), longSeason: orNull(long ?? NaN) } };
}

const describeTask = defineTask(
  'seasons.describe',
  ({ given, settings }: { given: Float64Array; settings: Settings }) => {
    const values = filled(given, settings.period);
    const [least, greatest] = extent(values);
    const lags = least === greatest ? 0 : Math.min(values.length - 1, MOST_LAGS, Math.max(24, 3 * settings.period));
    const parts = partsOf(values, settings);
    const listOf = (part?: Float64Array) => (part ? Array.from(part, orNull) : null);
    return {
      trend: listOf(parts?.trend),
      seasonal: listOf(parts?.seasonal),
      longSeasonal: listOf(parts?.longSeasonal),
      remainder: listOf(parts?.remainder),
      strength: parts?.strength ?? null,
      acf: lags ? Array.from(acf(values, lags), orNull) : [],
      pacf: lags ? Array.from(pacf(values, lags), orNull) : [],
      /** Autocorrelations of noise lie within this of zero, 95% of the time. */
      band: whiteNoiseBand(values.length),
    };
  },
);

const strengthsTask = defineTask('seasons.strengths', (block: Float64Array[], settings: Settings) =>
  block.map((values) => partsOf(filled(values, settings.period), settings)?.strength ?? null),
);

export const seasons = defineAnalysis({
  options: seasonsOptions,
  group: 'Forecast',
  keywords: 'time series decomposition decompose STL seasonality seasonal plot autocorrelation ACF PACF correlogram',
  describe: ({ column, by }) => `Seasons of ${column}${by.length ? ` by ${listed(by, 3)}` : ''}`,
  suggest: (table, focus) => ({ kind: 'seasons' as const, ...suggestSeries(table, 'A decomposition', focus) }),
  async cost(options, context, shared) {
    const { histories } = await historiesOf(options, context);
    return shared(NANOSECONDS_A_PERIOD * sumBy(histories, ({ values }) => values.length));
  },
  async run(options, context) {
    const set = await historiesOf(options, context);
    const { histories, keys, spacing, period, longPeriod } = set;
    const { method, type, column } = options;
    const seasonalWindow = method === 'stl' && options.seasonalWindow ? options.seasonalWindow | 1 : undefined;
    const settings = { method, type, seasonalWindow, period, longPeriod };
    const place = shownSeries(set, options.series);
    const shown = place === undefined ? totalHistory(set) : histories[place];
    const { start, values } = shown;
    if (type === 'multiplicative' && values.some((value) => value <= 0)) {
      throw new Problem(`${quoted(column)} has periods of zero or less, which a season cannot multiply.`).withRemedy({
        label: 'Let the season add',
        options: { type: 'additive' },
      });
    }
    const [one, many] = context.work.split([1, keys.length && histories.length]);
    const found = await runOne(one, describeTask, { given: values, settings }, NANOSECONDS_A_PERIOD * values.length);
    const blocks = blocksOf(keys.length && histories.length, SERIES_A_UNIT);
    const each = await runAll(many, strengthsTask, {
      units: blocks.map(([from, to]) => histories.slice(from, to).map((history) => history.values)),
      count: blocks.length,
      shared: settings,
      cost: keys.length && NANOSECONDS_A_PERIOD * sumBy(histories, (history) => history.values.length),
    });
    const whyNoParts =
      period < 2
        ? 'There is no season, so the series is not decomposed.'
        : `A decomposition needs two seasons, or ${stepsText(spacing, 2 * period)}, and the series has ${counted(values.length, unitOf(spacing))}.`;
    return {
      unit: unitOf(spacing),
      period,
      /** With `by`, the series that the parts are of. */
      shown: keys.length ? shown.name : null,
      time: Array.from(values, (_, at) => stampAt(spacing, start + at)),
      values: Array.from(values, orNull),
      ...found,
      ...odditiesOf(shown, set),
      series: each.flat().map((strength, at) => ({
        name: histories[at].name,
        key: keys.map((key) => cellAt(key, at)),
        periods: histories[at].values.length,
        strength,
      })),
      notes: [...set.notes, ...gapPeriodNotes(set, column), ...(found.trend ? [] : [whyNoParts])],
      view: { spacing, start, isTotal: place === undefined, addsUp: set.addsUp },
    };
  },
});
