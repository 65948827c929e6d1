// Forecasts and their backtests against R's package forecast, on series that R gathers from the rows itself.
import { readFileSync } from 'node:fs';
import { probe } from './r-support.js';

const sample = (name) => readFileSync(`public/samples/synthetic-${name}.csv`);
const orders = { time: 'date', column: 'amount', every: 'month' };
const SCORES = ['wmape', 'mase', 'smape', 'coverage80', 'coverage95'];

function forecastCase(options, within) {
  const inAssay = ({ forecast, series, backtest }) => {
    const all = series.length
      ? series.toSorted((a, b) => a.name.localeCompare(b.name)).map((one) => one.forecast)
      : [forecast];
    const scores = within ? [] : [backtest, backtest.naive].map((each) => SCORES.map((name) => each[name]));
    return [['mean', 'upper80', 'upper'].map((field) => all.flatMap((one) => one[field])), scores];
  };
  const inR = `c(result$forecast, result$upper_80, result$upper_95${within ? '' : ', t(backtest)'})`;
  return probe({ kind: 'forecast', horizon: 3, ...options }, inR, inAssay, within);
}

export const FORECASTS = {
  forecasts: {
    contents: sample('garden-orders'),
    files: { 'compost.csv': sample('compost') },
    tables: {
      compost: { data: { file: 'compost.csv' } },
      ahead: { from: 'main', steps: [{ kind: 'result', analysis: 'weekly' }] },
    },
    cases: {
      each: forecastCase({ ...orders, by: ['department'], method: 'seasonal-naive' }),
      weekly: forecastCase({
        ...orders,
        every: 'week',
        method: 'naive',
        steps: [{ kind: 'filter', where: 'amount > 300' }],
      }),
      means: forecastCase({ ...orders, every: 'quarter', summary: 'mean', method: 'naive', log: true }),
      airline: forecastCase(
        { ...orders, method: 'arima', order: [1, 0, 0], seasonalOrder: [0, 1, 0], log: true },
        0.01,
      ),
      ...Object.fromEntries(
        ['auto', 'ets', 'theta'].map((method) => [method, forecastCase({ ...orders, method, origins: 1 }, 0.15)]),
      ),
      planned: forecastCase(
        {
          table: 'compost',
          time: 'week',
          column: 'bags',
          method: 'arima',
          order: [1, 0, 0],
          inputs: ['price', 'leaflet'],
          future: [{ at: '2025-03-17', values: { price: 3 } }],
          repeatInputs: true,
          horizon: 8,
        },
        0.001,
      ),
      table: probe({ kind: 'rows', table: 'ahead' }, 'result$upper_95', ({ columns }) => columns.upper_95),
      classical: probe(
        { kind: 'seasons', ...orders, by: ['department'], method: 'classical' },
        'c(result$seasonal)',
        ({ seasonal }) => seasonal,
      ),
    },
  },
};
