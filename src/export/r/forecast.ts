import type { OptionsOf } from '../../analyses/analysis';
import type { AnalysisContext } from '../../analyses/context';
import { typedInputs } from '../../analyses/forecast/future';
import { endOf, historiesOf, shownSeries, type Histories } from '../../analyses/forecast/histories';
import { inputsInForce, type ForecastOptions, type SeriesOptions } from '../../analyses/forecast/options';
import type { seasons } from '../../analyses/forecast/seasons';
import { timeAt, type Spacing } from '../../analyses/forecast/spacing';
import { studyOf } from '../../analyses/forecast/study';
import { extent } from '../../numeric/summary';
import { isoDate } from '../../table/column';
import { block, call, callWith, column, comment, text, texts, type Code } from './code';

const numbers = (values: readonly number[]) => callWith('c', values.map(String));

/** R for the starts of `count` periods from the index `first`. */
function startsCode(spacing: Spacing, first: number, count: number): string {
  const timeOf = (index: number) => `as_time(${text(isoDate(timeAt(spacing, index)))})`;
  if (spacing.kind === 'numbers') return `seq(${timeAt(spacing, first)}, by = ${spacing.step}, length.out = ${count})`;
  if (spacing.kind === 'fixed') return `seq(${timeOf(first)}, by = ${spacing.step / 1000}, length.out = ${count})`;
  if (spacing.kind === 'months' && spacing.day <= 28)
    return `seq(${timeOf(first)}, by = "${spacing.step} months", length.out = ${count})`;
  const dates = Array.from({ length: count }, (_, at) => isoDate(timeAt(spacing, first + at)));
  return call('as_time', texts(dates));
}

/** Defines `starts` and `series`. The periods reach `ahead` past the history, and one more takes any later rows. */
function seriesCode(set: Histories, options: SeriesOptions, ahead: number, inputs: readonly string[] = []) {
  const { spacing, histories, period } = set;
  const [first] = extent(histories.map(({ start }) => start));
  const [, end] = extent(histories.map(endOf));
  const { time, by, every, summary } = options;
  const isCut = every && !options.keepUnfinished;
  const code = [
    comment(`The periods, as Assay found them${isCut ? ', less any that is unfinished' : ''}.`),
    `starts <- ${startsCode(spacing, first, end - first + ahead + 1)}`,
    `series <- ${call(
      'as_series',
      'data',
      text(time),
      text(options.column),
      'starts',
      `past = ${end - first}`,
      `frequency = ${options.period ?? period}`,
      by.length > 0 && `by = ${texts([...new Set(by)])}`,
      summary === 'total' && every && 'total = TRUE',
      inputs.length > 0 && `inputs = ${texts(inputs)}`,
      spacing.kind === 'numbers' && `slack = ${spacing.step / 2}`,
    )}`,
  ];
  return { code, first, end };
}

const SEASONAL_NAIVE = 'if (length(y) >= frequency(y)) forecast::snaive(y, h) else forecast::rwf(y, h)';

function methodCode(options: ForecastOptions): Code {
  const { method, order, seasonalOrder } = options;
  // A fit that names `xreg` looks for it again when it forecasts, even if it was NULL.
  const [past, future] = inputsInForce(options).length ? [', xreg = past', ', xreg = future'] : ['', ''];
  const orders =
    (order ?? seasonalOrder) &&
    `order = ${numbers(order ?? [0, 0, 0])}, seasonal = ${numbers(seasonalOrder ?? [0, 0, 0])}`;
  const body = {
    auto: 'combined_forecast(y, h, past, future)',
    naive: 'forecast::rwf(y, h)',
    'seasonal-naive': SEASONAL_NAIVE,
    ets: 'forecast::forecast(y, h = h) # ets, or for a long season stlf',
    theta: 'forecast::thetaf(y, h)',
    croston: 'forecast::croston(y, h) # It gives no intervals.',
    arima: [
      `fit <- ${orders ? `forecast::Arima(y, ${orders}${past})` : `forecast::auto.arima(y${past})`}`,
      `forecast::forecast(fit, h = h${future})`,
    ],
  }[method];
  return [
    method === 'auto' && comment("R has no equal of Assay's automatic method. This is the nearest."),
    (method === 'ets' || (method === 'arima' && !orders)) &&
      comment("R's search may settle on another model than Assay's."),
    block('method <- function(y, h, past, future) {', body),
  ];
}

/** Sets up a forecast, and gives the call that makes its table and the arguments that choose its method. */
async function forecastParts(options: ForecastOptions, context: AnalysisContext) {
  const { set, job } = await studyOf(options, context);
  const { code, first, end } = seriesCode(set, options, job.horizon, inputsInForce(options));
  const typedAt = typedInputs(set.spacing, options);
  const planned: string[] = [];
  for (let index = extent(set.histories.map(endOf))[0]; index < end + job.horizon; index++) {
    for (const [at, term] of set.terms.entries()) {
      const value = typedAt(index, term);
      if (value !== undefined) planned.push(numbers([index - first + 1, at + 1, value]));
    }
  }
  const how = ['method', planned.length > 0 && 'planned', options.log && 'logarithm = TRUE'];
  return {
    job,
    how,
    setup: [
      code,
      options.repeatInputs && comment('A future period that lacks an input takes that of the one before.'),
      planned.length > 0 && `planned <- ${callWith('list', planned)}`,
      methodCode(options),
    ],
    table: call('forecast_table', 'series', text(options.time), 'starts', String(job.horizon), ...how),
  };
}

/** For the `result` step. `data` is the table that the forecast sees. */
export async function forecastTableCode(options: ForecastOptions, context: AnalysisContext): Promise<Code> {
  const { setup, table } = await forecastParts(options, context);
  return [setup, `data <- ${table}`];
}

export async function forecastCode(options: ForecastOptions, context: AnalysisContext): Promise<Code> {
  const { setup, table, job, how } = await forecastParts(options, context);
  const scores = (...method: typeof how) =>
    call('backtest_scores', 'series', numbers(job.origins), String(job.holdout), ...method);
  const isOne = options.by.length === 0;
  return [
    setup,
    `result <- ${table}`,
    'result',
    isOne && [
      'y <- series[[1]]$values',
      `plot(c(starts[seq_along(y)], ${column(options.time, 'result')}), c(y, result$forecast), type = "l", xlab = ${text(options.time)}, ylab = ${text(options.column)})`,
      `matlines(${column(options.time, 'result')}, result[tail(names(result), 4)], lty = c(2, 2, 3, 3), col = 1)`,
    ],
    job.origins.length > 0 && [
      block(
        'backtest <- rbind(',
        [`forecast = ${scores(...how)},`, `naive = ${scores(`function(y, h, ...) ${SEASONAL_NAIVE}`)}`],
        ')',
      ),
      'backtest',
    ],
  ];
}

export async function seasonsCode(options: OptionsOf<typeof seasons>, context: AnalysisContext): Promise<Code> {
  const set = await historiesOf(options, context);
  const place = shownSeries(set, options.series);
  const { method, type, seasonalWindow = 11 } = options;
  const isProduct = type === 'multiplicative';
  return [
    seriesCode(set, options, 0).code,
    `y <- ${place === undefined ? 'total_series(series)' : `without_gaps(series[[${place + 1}]]$values)`}`,
    set.longPeriod !== undefined &&
      comment('This takes out the short season alone. For the long one too, see forecast::mstl.'),
    block('if (frequency(y) > 1 && length(y) > 2 * frequency(y)) {', [
      method === 'classical'
        ? `result <- decompose(y, ${text(type)})`
        : `result <- stl(${isProduct ? 'log(y)' : 'y'}, s.window = ${seasonalWindow | 1})`,
      'plot(result)',
      'monthplot(y)',
    ]),
    'if (sd(y) > 0) list(acf(c(y)), pacf(c(y)))',
  ];
}
