import { Problem } from '../../core/problem';
import { asRegression, type SvmModel } from '../../learners/svm/model';
import type { SqlInputs } from './inputs';
import { regressionSql } from './regression';

export function svmSql(inputs: SqlInputs, model: SvmModel): string[] {
  const regression = asRegression(model);
  if (regression) return regressionSql(inputs, regression);
  const reason =
    model.gamma === undefined
      ? 'It solves equations for each row, unless there are just two classes. Choose logistic regression.'
      : 'Its radial kernel would put training rows into the query. Choose the linear kernel, a forest or boosting.';
  throw new Problem(`This support vector machine cannot be written as SQL. ${reason}`);
}
