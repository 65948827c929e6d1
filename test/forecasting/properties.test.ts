import { describe, expect, test } from 'vitest';
import { Filter, SEASON } from '../../src/forecasting/ets/filter';
import { forecast } from '../../src/forecasting/forecast';
import { filled } from '../../src/forecasting/gaps';
import { METHODS, type Forecast, type Settings } from '../../src/forecasting/model';
import { outliers } from '../../src/forecasting/outliers';
import { decomposeTwice } from '../../src/forecasting/seasons';
import { normalQuantile } from '../../src/numeric/distributions';
import { randomStream, type Random } from '../../src/numeric/random';
import { mean } from '../../src/numeric/summary';
import { expectWithin, seriesOf } from './support';

const made = (length: number, valueAt: (t: number) => number) => new Float64Array(length).map((_, t) => valueAt(t));
const normal = (random: Random) => normalQuantile(random.uniform());
const wave = (t: number, period: number) => Math.sin((2 * Math.PI * t) / period);
const bandsOf = (it: Forecast) => [it.lower95, it.lower80, it.mean, it.upper80, it.upper95];
const auto: Settings = { method: 'auto' };

const AWKWARD: Record<string, (t: number, random: Random) => number> = {
  noise: (_, random) => normal(random),
  line: (t) => 3 * t,
  parabola: (t) => t * t,
  repeating: (t) => 1 + (t % 4),
  alternating: (t) => t % 2,
  spike: (t) => (t === 2 ? 1e6 : 1),
  step: (t) => (t < 9 ? 1000 : 0),
  sparse: (_, random) => (random.below(5) ? 0 : 1 + random.below(9)),
  wild: (_, random) => Math.exp(8 * normal(random)),
  offset: (_, random) => 1e12 + normal(random),
  tiny: (_, random) => 1e-100 * normal(random),
  gappy: (t, random) => (t > 0 && random.below(2) ? NaN : 5 + normal(random)),
  falling: (t) => 100 / 2 ** t,
};

test.for(Object.keys(AWKWARD))('every method gives finite, nested bands on a series of any length: %s', (kind) => {
  const given: Settings = { method: 'arima', order: [1, 1, 1], seasonalOrder: [1, 0, 1] };
  for (const length of [1, 2, 5, 6, 8, 14, 24, 25, 40]) {
    const random = randomStream(length);
    const values = made(length, (t) => AWKWARD[kind](t, random));
    for (const settings of [given, ...METHODS.map((method) => ({ method }))]) {
      for (const period of [1, 4, 12]) {
        const bands = bandsOf(forecast({ values, period }, settings, 13));
        const least = settings.method === 'auto' && !values.some((value) => value < 0) ? 0 : -Infinity;
        const isSound = bands.every((band, at) =>
          band.every((value, step) => Number.isFinite(value) && value >= (at ? bands[at - 1][step] : least)),
        );
        expect(isSound, JSON.stringify({ length, period, settings })).toBe(true);
      }
    }
  }
});

test.for(METHODS)('the unit of the values does not matter to %s', (method) => {
  const { values, period } = seriesOf('deaths');
  const plain = forecast({ values, period }, { method }, 12);
  const small = forecast({ values: values.map((value) => value * 1e-7), period }, { method }, 12);
  expectWithin(
    small.upper95.map((value) => value * 1e7),
    plain.upper95,
    1e-6,
  );
});

test.for(['ets', 'arima'] as const)('%s continues an exact line with a season', (method) => {
  const exact = made(60, (t) => 50 + 2 * t + [3, -1, -6, 4][t % 4]);
  expectWithin(forecast({ values: exact.subarray(0, 52), period: 4 }, { method }, 8).mean, exact.subarray(52), 1e-3);
});

test('a series that is constant or too short gets the naive forecast, and the reason', () => {
  expect(forecast({ values: made(30, () => 7), period: 12 }, auto, 1)).toMatchObject({
    fallback: 'constant',
    mean: Float64Array.of(7),
  });
  expect(forecast({ values: Float64Array.of(1, 4), period: 12 }, auto, 1)).toMatchObject({
    fallback: 'short',
    mean: Float64Array.of(4),
  });
});

test.for([
  ['additive', 'additive'],
  ['multiplicative', 'additive'],
  ['multiplicative', 'multiplicative'],
] as const)('the gradient of smoothing is the slope of its loss: %s errors, %s season', ([error, season]) => {
  const filter = new Filter(seriesOf('gas').values, 4).use({ error, trend: 'damped', season });
  const at = Float64Array.of(0.3, 0.2, 0.4, 0.9, 120, 1, 1.3, 1, 0.7, 1);
  const gradient = new Float64Array(SEASON + 4);
  filter.gradient(at, filter.value(at), gradient);
  const slopes = at.map(
    (value, i) => (filter.value(at.with(i, value + 1e-6)) - filter.value(at.with(i, value - 1e-6))) / 2e-6,
  );
  slopes.forEach((slope, i) => expectWithin([gradient[i]], [slope], 1e-4));
});

describe('inputs', () => {
  const random = randomStream(1);
  const promoted = made(86, (t) => (t < 80 ? Number(random.below(4) === 0) : t % 2));
  const values = made(80, (t) => 100 + t + 30 * promoted[t] + normal(random));
  const inputs = [{ name: 'promoted', values: promoted }];

  test.for(['arima', 'auto'] as const)('shape the forecast of %s', (method) => {
    const expected = made(6, (step) => 180 + step + 30 * (step % 2));
    expectWithin(forecast({ values, period: 1, inputs }, { method }, 6).mean, expected, 0.01);
  });

  test('that are constant or copies change nothing', () => {
    const idle = [...inputs, { name: 'again', values: promoted }, { name: 'always', values: made(86, () => 2) }];
    const settings: Settings = { method: 'arima', order: [1, 1, 0] };
    expect(forecast({ values, period: 1, inputs: idle }, settings, 6)).toEqual(
      forecast({ values, period: 1, inputs }, settings, 6),
    );
  });
});

describe('daily values', () => {
  const random = randomStream(2);
  const usual = made(1200, (t) => 200 + 30 * wave(t, 365.25) + (t % 7 > 4 ? 40 : 0));
  const values = made(1100, (t) => usual[t] + 4 * normal(random));

  test('auto follows the week and the year', () => {
    expectWithin(forecast({ values, period: 7, longPeriod: 365.25 }, auto, 100).mean, usual.subarray(1100), 0.04);
  });

  test('the two seasons are told apart, and add up', () => {
    const { trend, seasonal, longSeasonal, remainder } = decomposeTwice(values, 7, 365.25);
    expectWithin(
      longSeasonal,
      made(1100, (t) => 30 * wave(t, 365.25)),
      0.05,
    );
    expectWithin(
      trend.map((level, t) => level + seasonal[t] + longSeasonal[t] + remainder[t]),
      values,
      1e-12,
    );
  });
});

test('the intervals of auto hold about as often as they say', () => {
  const held = [0, 0];
  for (let seed = 0; seed < 100; seed++) {
    const random = randomStream(seed);
    let level = 100;
    const values = made(54, (t) => (level += normal(random)) + 8 * wave(t, 4) + 2 * normal(random));
    const { lower80, upper80, lower95, upper95 } = forecast({ values: values.subarray(0, 48), period: 4 }, auto, 6);
    const future = values.subarray(48);
    held[0] += mean(future.map((value, step) => Number(value > lower80[step] && value < upper80[step])));
    held[1] += mean(future.map((value, step) => Number(value > lower95[step] && value < upper95[step])));
  }
  expect(Math.abs(held[0] - 80)).toBeLessThan(7);
  expect(Math.abs(held[1] - 95)).toBeLessThan(4);
});

describe('auto suits the series', () => {
  const random = randomStream(4);
  const ahead = (values: Float64Array, period: number) => forecast({ values, period }, auto, 7);

  test('a steady trend goes on', () => {
    const values = made(60, (t) => 100 + 2 * t + normal(random));
    expectWithin(
      ahead(values, 12).mean,
      made(7, (step) => 220 + 2 * step),
      0.01,
    );
  });

  test('sparse demand gets its rate, which fades once it stops', () => {
    const values = made(80, (t) => (t < 50 && random.below(3) === 0 ? 6 : 0));
    expect(ahead(values.subarray(0, 50), 12).fit.method).toBe('croston');
    expect(Math.abs(ahead(values.subarray(0, 50), 12).mean[0] - 2)).toBeLessThan(1);
    expect(ahead(values, 12).mean[0]).toBeLessThan(0.2);
  });

  test('the zeros before a launch are not history', () => {
    const { values } = seriesOf('deaths');
    expect(ahead(Float64Array.of(...new Float64Array(40), ...values), 12).mean).toEqual(ahead(values, 12).mean);
  });

  test('a shop that shuts at weekends sells nothing then', () => {
    const { mean: expected, upper95 } = ahead(
      made(70, (t) => (t % 7 > 4 ? 0 : 50 + 3 * normal(random))),
      7,
    );
    expectWithin(expected, [50, 50, 50, 50, 50, 0, 0], 0.06);
    expect([...upper95.subarray(5)]).toEqual([0, 0]);
  });
});

test('a gap is filled with its season', () => {
  const { values } = seriesOf('deaths');
  expectWithin([filled(values.with(30, NaN), 12)[30]], [values[30]], 0.05);
});

test('outliers are the values that the trend and season do not explain', () => {
  const { values } = seriesOf('air');
  expect(outliers(values, 12)).toEqual([]);
  const [found, ...others] = outliers(values.with(70, 2 * values[70]), 12);
  expect([found.at, others]).toEqual([70, []]);
  expectWithin([found.expected], [values[70]], 0.05);
  const random = randomStream(3);
  expect(
    outliers(
      made(500, () => normal(random)),
      12,
    ),
  ).toEqual([]);
});
