import type { QuadraticModel } from '../../learners/discriminant/quadratic';
import type { OddsModel } from '../../learners/regression/classes';
import { backSubstitute } from '../../numeric/least-squares';
import type { SqlInputs } from './inputs';
import { softmaxSql } from './probabilities';
import { squareSql } from './range';
import { combinationSql, regressionSql } from './regression';

/** A class's distance is the sum of the squares of its basis's columns, which are combinations of the design's. */
export function discriminantSql(inputs: SqlInputs, model: OddsModel | QuadraticModel): string[] {
  if (!('normals' in model)) return regressionSql(inputs, model);
  const { q } = inputs;
  const { design, normals, classCount } = model;
  const scores = normals.map(({ code, factor, peak }): [number, string] => {
    const squares = design.slice(1).map((_, at) => {
      const unit = Float64Array.from(design, (__, j) => Number(j === at + 1));
      return squareSql(q, q.define(combinationSql(inputs, { design, coefficients: backSubstitute(factor, unit) })));
    });
    return [code, `${q.number(peak)} - least(${q.sum(squares)}, ${q.number(1e300)}) / 2`];
  });
  return softmaxSql(q, classCount, new Map(scores));
}
