import { expect, test } from 'vitest';
import { chiSquareUpperTail, fUpperTail, normalQuantile, tQuantile } from '../../src/numeric/distributions';
import answers from './answers/tails.json';

const worst = (cases, error) => Math.max(...cases.map((each) => Math.abs(error(each))));

test('tails agree with R down to 1e-100 and up to a million degrees of freedom', () => {
  expect(worst(answers.chi, ({ x, df, p }) => chiSquareUpperTail(x, df) / p - 1)).toBeLessThan(1e-8);
  expect(worst(answers.f, ({ x, df, residualDf, p }) => fUpperTail(x, df, residualDf) / p - 1)).toBeLessThan(1e-8);
});

test('quantiles agree with R', () => {
  expect(worst(answers.t, ({ df, x }) => tQuantile(0.975, df) / x - 1)).toBeLessThan(1e-9);
  expect(worst(answers.normal, ({ p, x }) => normalQuantile(p) - x)).toBeLessThan(1e-12);
});
