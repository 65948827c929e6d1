import { describe, expect, test } from 'vitest';
import { acf, ljungBox, pacf } from '../../src/forecasting/autocorrelation';
import { decompose } from '../../src/forecasting/decompose';
import { Filter, type Form } from '../../src/forecasting/ets/filter';
import { smoother } from '../../src/forecasting/ets/fit';
import { projectSmoothing } from '../../src/forecasting/ets/project';
import { forecast } from '../../src/forecasting/forecast';
import { logLikelihoodOf } from '../../src/forecasting/likelihood';
import { expectWithin, R, seriesOf } from './support';

describe('describing a series', () => {
  test('autocorrelations', () => {
    expectWithin(acf(seriesOf('lynx').values, 12), R.acf, 1e-9);
    expectWithin(pacf(seriesOf('lynx').values, 12), R.pacf, 1e-9);
    const changes = seriesOf('nile').values.map((value, t, all) => value - all[t - 1]);
    expectWithin([ljungBox(changes, 10, 2).pValue], [R.ljungBox], 1e-8);
  });

  test.for(['additive', 'multiplicative'] as const)('classical decomposition, %s', (type) => {
    expectWithin(decompose(seriesOf('gas').values, 4, { method: 'classical', type }).seasonal, R.classical[type], 1e-9);
  });

  test('STL, plain and robust', () => {
    const plain = decompose(seriesOf('air').values, 12, { method: 'stl', type: 'additive' });
    const robust = decompose(seriesOf('gas').values, 4, {
      method: 'stl',
      type: 'additive',
      seasonalWindow: 7,
      robust: true,
    });
    for (const part of ['trend', 'seasonal'] as const) {
      expectWithin(plain[part], R.stl[part], 1e-8);
      expectWithin(robust[part], R.robustStl[part], 1e-4);
    }
  });
});

describe('simple methods', () => {
  test('seasonal naive', () => {
    const { mean, upper95 } = forecast(seriesOf('gas'), { method: 'seasonal-naive' }, 6);
    expectWithin(mean, R.seasonalNaive.mean, 0);
    expectWithin(upper95, R.seasonalNaive.upper95, 1e-9);
  });

  test('Croston', () => {
    const series = { values: Float64Array.from(R.croston.values), period: 1 };
    expectWithin(forecast(series, { method: 'croston' }, 2).mean, [R.croston.mean, R.croston.mean], 1e-9);
  });

  test.for(Object.keys(R.theta))('Theta of %s', (name) => {
    expectWithin(forecast(seriesOf(name), { method: 'theta' }, 14).mean, R.theta[name], 5e-4);
  });
});

describe('ARIMA', () => {
  test.for<any>(R.arima)('$name, $order $seasonalOrder', ({ name, order, seasonalOrder, regress, ...expected }) => {
    const series = seriesOf(name);
    if (regress) {
      series.values = series.values.subarray(0, -14);
      series.inputs = Object.keys(R.inputs).map((input) => ({
        name: input,
        values: Float64Array.from(R.inputs[input]),
      }));
    }
    const { mean, upper95, fit } = forecast(series, { method: 'arima', order, seasonalOrder }, 14);
    expect(fit.logLikelihood).toBeCloseTo(expected.logLikelihood, 2);
    expect(fit.aicc).toBeCloseTo(expected.aicc, 2);
    expect(fit.coefficients.map((term) => term.name)).toEqual(Object.keys(expected.estimates));
    for (const term of fit.coefficients) {
      const standardError = expected.standardErrors[term.name];
      expect(Math.abs(term.estimate - expected.estimates[term.name])).toBeLessThan(0.01 * standardError);
      expectWithin([term.standardError!], [standardError], 0.05);
    }
    expectWithin(mean, expected.mean, 2e-4);
    expectWithin(upper95, expected.upper95, 1e-3);
  });

  test.for(Object.keys(R.searches))('the search differences %s as auto.arima does, and fits about as well', (name) => {
    const { fit } = forecast(seriesOf(name), { method: 'arima' }, 1);
    expect([fit.order![1], fit.seasonalOrder![1]]).toEqual(R.searches[name].arma.slice(5));
    expect(fit.aicc).toBeLessThan(R.searches[name].aicc + 2.5);
  });
});

describe('exponential smoothing', () => {
  const KINDS: Record<string, string> = { N: 'none', A: 'additive', Ad: 'damped', M: 'multiplicative' };

  test.for<any>(R.smoothing)('$label of $name', ({ name, label, estimates, states, loss, ...expected }) => {
    const { values, period } = seriesOf(name);
    const [error, trend, season] = label
      .slice(4, -1)
      .split(',')
      .map((letter: string) => KINDS[letter]);
    const form: Form = { error, trend, season };
    const own = smoother(values, period)(form);
    expect(own.logLikelihood).toBeGreaterThan(logLikelihoodOf(loss, values.length) - 0.01);

    // At R's estimates, the likelihood and the forecasts are R's. It lists the seasonal states from the latest.
    const { alpha, beta = 0, gamma = 0, phi = 1, l, b = 0 } = estimates;
    const seasons = season === 'none' ? [0] : states.slice(-period).reverse();
    const at = Float64Array.of(alpha, beta / alpha, gamma / (1 - alpha), phi, l, b, ...seasons);
    const filter = new Filter(values, period).use(form);
    expect(filter.value(at)).toBeCloseTo(loss, 5);
    const { mean, standardErrors, fit } = projectSmoothing({ ...own, at, filter, unit: 1 }, 14);
    expect(fit.label).toBe(label);
    expectWithin(mean, expected.mean, 1e-3);
    expectWithin(
      standardErrors,
      expected.upper95.map((upper: number, step: number) => (upper - expected.mean[step]) / 1.959964),
      0.01,
    );
  });

  test.for(Object.keys(R.searches))('the search fits %s as well as ets does', (name) => {
    const series = seriesOf(name);
    // R leaves the constant out of this likelihood.
    const constant = -2 * logLikelihoodOf(0, series.values.length);
    expect(forecast(series, { method: 'ets' }, 1).fit.aicc).toBeLessThan(
      R.searches[name].smoothingAicc + constant + 0.1,
    );
  });
});
