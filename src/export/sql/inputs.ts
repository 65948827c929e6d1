import { namesIn, type Node } from '../../table/expression/syntax';
import { columnFor, isFactor, termsIn } from '../../table/formula/variables';
import type { Variable } from '../../table/frame';
import { imputedValueFor } from '../../table/fill';
import type { FittedPipeline } from '../../validation/predictor';
import { categoryText, type Rows } from './columns';
import { inheritedErrors, ownErrors } from './domain';
import { expressionSql } from './expression';
import { cases, daysOf } from './numbers';
import type { Query } from './query';

/** A learner's inputs. `names` hold each number, or each category's code, and NULL for a gap or an unseen level. */
export interface SqlInputs {
  q: Query;
  names: string[];
  variables: readonly Variable[];
}

function variableSql(rows: Rows, node: Node): string {
  if (!isFactor(node)) return expressionSql(rows, node);
  return categoryText(rows.q, variableSql(rows, node.args[0]), columnFor(node.args[0], rows.table));
}

const fillFor = (q: Query, known: Variable) =>
  known.type === 'number' ? q.number(imputedValueFor(known)) : String(imputedValueFor(known));

export function sqlInputsOf(rows: Rows, { formula, leftOut, training, policy }: FittedPipeline) {
  const { q } = rows;
  const { variables } = termsIn(formula, rows.table, leftOut);
  const asked = variables.map((node) => variableSql(rows, node));
  const names = asked.map((x, i) => {
    const known = training.inputs[i];
    const value =
      known.type === 'category'
        ? `CAST(${cases(known.levels.map((level, code) => [`${x} = ${q.text(level)}`, String(code)]))} AS INTEGER)`
        : known.isDate
          ? daysOf(q, x)
          : x;
    return q.define(policy === 'fill' ? `COALESCE(${value}, ${fillFor(q, known)})` : value);
  });
  const domainErrors = variables.map((node, i) => [
    ...inheritedErrors(rows, namesIn(node)),
    ...ownErrors(rows, node, asked[i]),
  ]);
  return { q, names, variables: training.inputs, domainErrors };
}
