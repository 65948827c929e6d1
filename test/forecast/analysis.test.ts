import { describe, expect, test } from 'vitest';
import { present } from '../../src/present/registry';
import { followColumns } from '../../src/recipe/follow-columns';
import { stepOptions } from '../../src/steps/registry';
import { analyse, cellsOf, projectOf, recipeOf } from '../support/tables';
import { months } from './support';

const BASE = { kind: 'forecast', time: 'time', column: 'value' };
const forecastOf = (data, options) => analyse(data, { ...BASE, ...options });
const noise = (at) => Math.sin(at * at + 1);
const seasonal = (length, level = 100) =>
  Array.from({ length }, (_, at) => level + at + 20 * Math.sin((Math.PI * at) / 6) + 3 * noise(at + level));

/** Series by name, as rows. All end in the same month. */
function stacked(series) {
  const all = months(2015, Math.max(...Object.values(series).map(({ length }) => length)));
  const rows = Object.entries(series).flatMap(([shop, values]) =>
    values.map((value, at) => ({ shop, value, time: all.at(at - values.length) })),
  );
  return Object.fromEntries(['shop', 'time', 'value'].map((name) => [name, rows.map((row) => row[name])]));
}

describe('the backtest', () => {
  test('scores each origin from the periods before it', async () => {
    const value = [1, 2, 3, 4, 6, 8, 12, 10];
    const options = { method: 'naive', horizon: 2, origins: 2, period: 2 };
    const { test: latest, backtest } = await forecastOf({ time: months(2020, 8), value }, options);
    // From 8: errors of 4 and 2, where the seasonal naive error so far is 11 / 4.
    expect(latest).toMatchObject({ wmape: 6 / 22, mase: expect.closeTo(3 / 2.75), naive: { wmape: 8 / 22 } });
    expect(latest.smape).toBeCloseTo((8 / 20 + 4 / 18) / 2);
    // Two seasons and a period are kept, so the earlier origin is at 6, with errors of 2 and 6.
    expect(backtest).toMatchObject({ origins: 2, wmape: 14 / 42, byHorizon: [{ wmape: 6 / 20 }, { wmape: 8 / 22 }] });
  });

  test('never sees the tested periods, even to fill a gap', async () => {
    const value = seasonal(48).with(41, null);
    const pastForecast = async (values) =>
      (await forecastOf({ time: months(2020, 48), value: values }, { horizon: 6, origins: 1 })).view.shown.trials[0]
        .mean;
    expect(await pastForecast(value.map((each, at) => (at < 42 ? each : 5000)))).toEqual(await pastForecast(value));
  });

  test('is named in the opening sentences, with its verdict', async () => {
    const options = recipeOf({ analyses: [{ id: 'it', ...BASE, method: 'theta' }] }).analyses[0];
    const summaryOf = async (method) =>
      present(await forecastOf({ time: months(2018, 72), value: seasonal(72) }, { method }), {
        ...options,
        method,
      }).summary.join(' ');
    expect(await summaryOf('ets')).toMatch(
      /^Expect “value” to be 1\d\d in Jan 2024, with an 80% chance.*5 origins.*which beats the seasonal naive/,
    );
    expect(await summaryOf('croston')).toContain('which is worse than the seasonal naive');
  });

  test('a holdout that leaves nothing is refused', async () => {
    expect((await forecastOf({ time: [1, 2, 3], value: [1, 5, 2] }, { holdout: 2 })).error).toContain('Test fewer');
  });
});

describe('many series', () => {
  const SHOPS = { big: seasonal(48, 500), small: seasonal(40), flat: Array(48).fill(7), new: [3, 5] };

  test('each is forecast as it would be alone, the worst first, and the total is their sum', async () => {
    const { series, forecast, notes } = await forecastOf(stacked(SHOPS), { by: ['shop'], horizon: 4 });
    const alone = await forecastOf(stacked({ small: SHOPS.small }), { horizon: 4 });
    expect(series.map(({ name, fallback }) => [name, fallback])).toEqual([
      ['small', null],
      ['big', null],
      ['flat', 'constant'],
      ['new', 'short'],
    ]);
    expect(series[0].forecast).toEqual({ ...alone.forecast, time: forecast.time });
    expect(forecast.mean[3]).toBeCloseTo(series.reduce((sum, each) => sum + each.forecast.mean[3], 0));
    expect(notes.join(' ')).toMatch(/Too short.*“new”.*Constant.*“flat”/);
  });

  test('the total’s interval is the sum of theirs where errors move as one, and narrower where they do not', async () => {
    const wave = (shift) => Array.from({ length: 200 }, (_, at) => 50 + noise(at + shift));
    const ratioOf = async (shift) => {
      const { series, forecast } = await forecastOf(stacked({ a: wave(0), b: wave(shift) }), {
        by: ['shop'],
        method: 'naive',
      });
      const width = ({ upper, mean }) => upper[0] - mean[0];
      return width(forecast) / (width(series[0].forecast) + width(series[1].forecast));
    };
    expect(await ratioOf(0)).toBeCloseTo(1);
    expect(await ratioOf(1000)).toBeCloseTo(Math.SQRT1_2, 1);
  });

  test('one without a logarithm stops no other, and series that end apart have no total', async () => {
    const data = { shop: 'aaabbbb'.split(''), time: [1, 2, 3, 1, 2, 3, 4], value: [1, 2, 4, 3, 0, 3, 1] };
    const { series, forecast } = await forecastOf(data, { by: ['shop'], method: 'naive', log: true, horizon: 1 });
    expect(forecast).toBeNull();
    expect(series.toSorted((a, b) => a.periods - b.periods)).toMatchObject([
      { fallback: null, forecast: { time: [4] } },
      { fallback: 'no logarithm', forecast: { time: [5], mean: [1] } },
    ]);
  });
});

describe('future inputs', () => {
  const time = months(2020, 42);
  const price = time.map((_, at) => 5 + (at % 3));
  const deal = time.map((_, at) => (at % 4 ? 'none' : 'shelf'));
  const value = time.map((_, at) =>
    at < 40 ? 100 - 10 * price[at] + 30 * Number(deal[at] === 'shelf') + noise(at) / 100 : null,
  );
  const planned = (more) =>
    forecastOf({ time, value, price, deal }, { method: 'arima', order: [0, 0, 0], inputs: ['price', 'deal'], ...more });
  const near = (...values) => values.map((each) => expect.closeTo(each, 1));

  test('come from the last rows, from what is typed for a period, or from the period before', async () => {
    expect((await planned()).forecast.mean).toEqual(near(70, 30));
    const future = [
      { at: '2023-06-01', values: { price: 2, deal: 'shelf' } },
      { at: '2020-01-01', values: { price: 0 } },
    ];
    expect((await planned({ future, horizon: 3, repeatInputs: true })).forecast.mean).toEqual(near(70, 110, 110));
  });

  test('are asked for by name and period, and must suit their column', async () => {
    expect((await planned({ horizon: 4 })).error).toContain('“price” has no future value for 2 months, from Jul 2023');
    expect((await planned({ future: [{ at: '2023-06-01', values: { deal: 'radio' } }] })).error).toContain(
      'Choose from “none” and “shelf”',
    );
    expect((await planned({ method: 'theta' })).notes.join()).toContain('“price” and “deal” played no part');
  });
});

describe('a table of forecasts', () => {
  const main = stacked({ a: [1, 2, 3], b: [4, 5, 60] });
  const analysis = { id: 'f', ...BASE, by: ['shop'], method: 'naive', horizon: 2 };
  const take = { kind: 'result', analysis: 'f' };
  const tables = { ahead: { from: 'main', steps: [take, { kind: 'filter', where: 'shop != "c"' }] } };

  test('has a row for each series and period, after the forecast’s own steps', async () => {
    const steps = [{ kind: 'derive', column: 'value', expression: 'value * 2' }];
    const cells = cellsOf(await projectOf({ main }, { tables, analyses: [{ ...analysis, steps }] }).table('ahead'));
    expect(Object.keys(cells)).toEqual(['shop', 'time', 'forecast', 'lower_80', 'upper_80', 'lower_95', 'upper_95']);
    expect(cells).toMatchObject({ shop: 'aabb'.split(''), forecast: [6, 6, 120, 120] });
  });

  test('follows a renamed column', () => {
    const { recipe } = projectOf({ main }, { tables, analyses: [analysis] });
    const steps = [stepOptions.parse({ kind: 'rename', column: 'shop', to: 'store' })];
    const followed = followColumns(recipe, { ...recipe, steps }, () => Object.keys(main));
    expect(followed.tables.ahead.steps[1].where).toBe('store != "c"');
  });

  test('cannot be in the forecast’s own table, or bring the target back to a model', async () => {
    await expect(projectOf({ main }, { steps: [take], analyses: [analysis] }).table('main')).rejects.toThrow(
      'Put this step in a branch',
    );
    const joined = { from: 'main', steps: [{ kind: 'join', table: 'ahead', on: ['shop'], columns: ['forecast'] }] };
    const project = projectOf({ main }, { tables: { ...tables, joined }, analyses: [{ ...analysis, horizon: 1 }] });
    const model = {
      kind: 'model',
      table: 'joined',
      formula: 'value ~ forecast',
      learner: { kind: 'linear' },
      validation: { kind: 'holdout' },
    };
    await expect(project.analyse(model)).rejects.toThrow(/“forecast”.*“value”/);
  });
});
