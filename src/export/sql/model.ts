import type { ModelParts } from '../../analyses/predictor';
import { isUnsupported, titleOf, unsupported, type Unsupported } from '../../core/kinds';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { learnerFor, type LearnerKind, type LearnerOf } from '../../learners/registry';
import type { ModelOf } from '../../learners/learner';
import type { Decision } from '../../metrics/classes';
import { SCALES, type Stretch } from '../../table/expression/scales';
import type { Undo } from '../../validation/undo';
import { calibratedSql, sharesOf } from './probabilities';
import type { Rows } from './columns';
import { discriminantSql } from './discriminant';
import { ensembleSql } from './ensemble';
import { sqlInputsOf, type SqlInputs } from './inputs';
import { cases, labelOfBest, when } from './numbers';
import type { Query } from './query';
import { exp, squareSql, timesNumber } from './range';
import { regressionSql } from './regression';
import { binnedTreeSql, treeSql } from './single-tree';
import { svmSql } from './svm';

const CHOOSE_ANOTHER = unsupported('Choose a regression, a tree, a forest or boosting.');

/** For each learner, its model's number or each class's probability. */
const WRITERS: {
  [Kind in LearnerKind]: ((inputs: SqlInputs, model: ModelOf<LearnerOf<Kind>>) => string[]) | Unsupported;
} = {
  baseline: ({ q }, model) => model.map((value) => q.number(value)),
  linear: regressionSql,
  logistic: regressionSql,
  ridge: regressionSql,
  lasso: regressionSql,
  'elastic-net': regressionSql,
  discriminant: discriminantSql,
  cart: treeSql,
  c45: treeSql,
  quest: treeSql,
  id3: binnedTreeSql,
  bagging: ensembleSql,
  forest: ensembleSql,
  'extra-trees': ensembleSql,
  svm: svmSql,
  adaboost: ensembleSql,
  boosting: ensembleSql,
  knn: CHOOSE_ANOTHER,
  'naive-bayes': CHOOSE_ANOTHER,
  network: CHOOSE_ANOTHER,
  auto: unsupported('Its blend may hold kernels and networks, which have no SQL. Choose boosting or a forest.'),
  vote: CHOOSE_ANOTHER,
  clusterwise: CHOOSE_ANOTHER,
};

function undoSql(q: Query, x: string, back: Undo[number]): string {
  if (back === SCALES.log.undo) return exp(q, x);
  if (back === SCALES.log1p.undo) return when(`abs(${x}) < 1e-5`, `${x} * (2 + ${x}) / 2`, `${exp(q, x)} - 1`);
  if (back === SCALES.sqrt.undo) return squareSql(q, x);
  const { unit, origin } = back as Stretch;
  return `${timesNumber(q, x, unit)} + ${q.number(origin)}`;
}

/** As `decide`. */
function classSql(q: Query, chances: string[], { classes, positive, cutoff }: Decision): string {
  if (classes.length !== 2) return labelOfBest(q, 'greatest', chances, classes);
  return cases([
    [`${chances[positive]} > ${q.number(cutoff)}`, q.text(classes[positive])],
    [`${chances[positive]} IS NOT NULL`, q.text(classes[1 - positive])],
  ]);
}

/** The prediction, and for classes their probabilities. */
export function modelOutputs(rows: Rows, { learner, pipeline, decision }: ModelParts) {
  const { q } = rows;
  const write = WRITERS[learner.kind];
  if (isUnsupported(write)) {
    throw new Problem(`${quoted(titleOf(learnerFor(learner)))} cannot be written as SQL. ${write.reason}`);
  }
  const { model, policy, used, undo, weights, calibration } = pipeline;
  const inputs = sqlInputsOf(rows, pipeline);
  const needs = [
    ...(policy === 'skip' ? used.map((at) => `${inputs.names[at]} IS NOT NULL`) : []),
    ...new Set(used.flatMap((at) => inputs.domainErrors[at].map((error) => `${error} IS NOT TRUE`))),
  ];
  const gate = needs.length > 0 && q.define(needs.join(' AND '));
  const given = (sql: string) => q.define(gate ? when(gate, sql) : sql);
  const raw = write(inputs, model as never).map(q.define);
  if (decision.classes.length === 0) {
    return [{ name: 'prediction', sql: given(undo.reduce((x, back) => q.define(undoSql(q, x, back)), raw[0])) }];
  }
  const weighed = weights
    ? sharesOf(
        q,
        raw.map((chance, k) => `${q.number(weights[k])} * ${chance}`),
      )
    : raw;
  const chances = (calibration ? calibratedSql(q, weighed, calibration) : weighed).map(given);
  return [
    { name: 'prediction', sql: classSql(q, chances, decision) },
    ...decision.classes.map((level, k) => ({ name: `probability[${level}]`, sql: chances[k] })),
  ];
}
