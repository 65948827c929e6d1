import { Problem } from '../../core/problem';
import { learnerFor, type LearnerInput } from '../../learners/registry';
import { countGaps, isEncoded, wholeOf, type Column, type ColumnType } from '../../table/column';
import { someValues } from '../../table/distinct';
import { nameCode } from '../../table/expression/syntax';
import { MANY_LEVELS, roleOf } from '../../table/role';
import { dataColumns, findColumn, rowCountOf, type Table } from '../../table/table';
import { marksTestRows, usualValidation } from '../../validation/options';
import { usualPositiveOf } from '../../validation/two-classes';
import { namedAsTarget, usefulColumns } from '../choose';
import { explainsFirst } from './options';

const MOST_TARGET_LEVELS = 20;

function likelyTarget(columns: readonly Column[]): Column | undefined {
  const possible = columns.filter((column) =>
    column.type === 'number'
      ? wholeOf(column) === undefined
      : column.type === 'category' && column.levels.length <= MOST_TARGET_LEVELS,
  );
  return namedAsTarget(possible) ?? possible.at(-1);
}

const isSplit = (column: Column) => column.type === 'category' && marksTestRows(column.levels);

const usefulIn = (table: Table) => usefulColumns(table).filter((column) => !isSplit(column));

function isFlag(column: Column): boolean {
  const values = someValues(column, 2);
  return column.type === 'number' && values.size === 2 && values.has(0) && values.has(1);
}

const typeAsTarget = (column: Column) => (isFlag(column) ? 'category' : column.type);

/** The likeliest target among those of these types. */
export const targetAmong = (table: Table, types: readonly ColumnType[]) =>
  likelyTarget(usefulIn(table).filter((column) => types.includes(typeAsTarget(column))))?.name;

/**
 * The choices for a new model, to be written into the recipe: a 0/1 target as classes, the positive class, and inputs
 * without keys and categories of very many levels. `validation` and `gapped` are for a model that is to predict.
 */
export function suggestQuestion(table: Table, focus?: string) {
  const columns = dataColumns(table);
  const useful = usefulIn(table);
  const chosen = focus === undefined ? undefined : findColumn(table, focus);
  const target = chosen && chosen.type !== 'date' ? chosen : likelyTarget(useful);
  if (!target)
    throw new Problem(
      'A model needs a target: a column of numbers, or of up to 20 classes, that varies. This table has none.',
    );

  const inputs = useful.filter(
    (column) =>
      column !== target && (column.type !== 'category' || column.levels.length <= MANY_LEVELS || isEncoded(column)),
  );
  // The dot itself skips a column with a role.
  const skipped = columns.filter((column) => column !== target && !inputs.includes(column) && !roleOf(column));
  const left = isFlag(target) ? `factor(${nameCode(target.name)})` : nameCode(target.name);
  const hasClasses = typeAsTarget(target) === 'category';
  return {
    formula: [`${left} ~ .`, ...skipped.map(({ name }) => nameCode(name))].join(' - '),
    hasClasses,
    positive: hasClasses ? usualPositiveOf(target) : undefined,
    gapped: inputs.filter((column) => countGaps(column) > 0).map(({ name }) => name),
    validation: usualValidation(rowCountOf(table) - countGaps(target), columns.find(isSplit)?.name),
  };
}

export function suggestModel(table: Table, focus?: string, chosen?: { kind: string }) {
  const { formula, hasClasses, positive, gapped, validation } = suggestQuestion(table, focus);
  const learner = (chosen ?? { kind: hasClasses ? 'logistic' : 'linear' }) as LearnerInput;
  const common = { kind: 'model' as const, formula, positive, learner };
  if (explainsFirst(learner)) return common;
  const fills = gapped.length > 0 && !learnerFor(learner).takesGaps;
  return { ...common, validation, steps: fills ? [{ kind: 'impute' as const, columns: gapped }] : [] };
}
