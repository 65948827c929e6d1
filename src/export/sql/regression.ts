import type { OddsModel } from '../../learners/regression/classes';
import type { Combination } from '../../learners/regression/linear-predictor';
import { softmaxSql } from './probabilities';
import type { SqlInputs } from './inputs';
import { when } from './numbers';
import { times, timesNumber } from './range';

export function combinationSql({ q, names }: SqlInputs, { design, coefficients }: Combination): string {
  const terms = design.flatMap(({ parts }, j) => {
    if (coefficients[j] === 0) return [];
    const numbers = parts.filter(({ level }) => level === undefined).map(({ input }) => names[input]);
    const tests = parts.flatMap(({ input, level }) => (level === undefined ? [] : `${names[input]} = ${level}`));
    const product = numbers.length
      ? timesNumber(
          q,
          numbers.reduce((x, other) => q.define(times(q, x, other))),
          coefficients[j],
        )
      : q.number(coefficients[j]);
    return q.spend(tests.length ? when(tests.join(' AND '), product, q.number(0)) : product);
  });
  return q.sum(terms);
}

/** Linear and logistic regression, with or without a penalty. */
export function regressionSql(inputs: SqlInputs, model: Combination | OddsModel): string[] {
  if (!('modelled' in model)) return [combinationSql(inputs, model)];
  const { design, coefficients, modelled, reference, classCount } = model;
  const scores = new Map(
    modelled.map((code, at) => [code, combinationSql(inputs, { design, coefficients: coefficients[at] })]),
  );
  if (reference !== undefined) scores.set(reference, inputs.q.number(0));
  return softmaxSql(inputs.q, classCount, scores);
}
