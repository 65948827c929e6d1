import { expect, test } from 'vitest';
import { analyse } from '../support/tables';
import answers from './answers/models.json';
import { expectLike, fitDirectly } from './support';

const { data, cases } = answers;

test.each(Object.entries(cases))('%s', async (name, { analysis, fit }) => {
  const result = await analyse(data, { kind: 'model', ...analysis });
  expect(result.error).toBeUndefined();
  // nnet and glmnet stop short of full precision.
  expectLike(result.fit, fit, name.startsWith('multinomial') ? 1e-5 : 1e-7);
});

test('class weights count as R’s prior weights, scaled to a mean of 1', async () => {
  const weigh = (training) => ({ ...training, classWeights: [1, 4] });
  expectLike((await fitDirectly(data, 'k ~ x + g', { kind: 'logistic' }, weigh)).summary, answers.weighted);
});

test('a long table has Wald’s tests of its terms, unless refits are asked for', async () => {
  // Copying every row multiplies each statistic by the number of copies.
  const copies = 3000;
  const long = Object.fromEntries(
    ['k', 'x', 'z', 'g', 'h'].map((name) => [name, Array(copies).fill(data[name]).flat()]),
  );
  const times = (rows) => rows.map(({ term, df, statistic }) => ({ term, df, statistic: statistic * copies }));
  const formula = 'k ~ x + z + g * h';
  const { summary } = await fitDirectly(long, formula, { kind: 'logistic' });
  expectLike(summary.anova, { test: 'wald', sequential: undefined, givenOthers: times(answers.wald) });
  const short = cases[formula].fit;
  for (const [name, { estimate, standardError }] of Object.entries(short.coefficients)) {
    expectLike(summary.coefficients[name], { estimate, standardError: standardError / Math.sqrt(copies) });
  }
  const refitted = await fitDirectly(long, formula, { kind: 'logistic', refitTerms: true });
  expectLike(refitted.summary.anova.givenOthers, times(short.anova.givenOthers), 1e-6);
});
