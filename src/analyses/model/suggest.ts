import { Problem } from '../../core/problem';
import type { StepInput } from '../../steps/registry';
import { countGaps, type Column, type ColumnType } from '../../table/column';
import { distinctUpTo, someValues } from '../../table/distinct';
import { nameCode } from '../../table/expression/syntax';
import { dataColumns, findColumn, rowCountOf, type Table } from '../../table/table';
import { namedAsTarget, namesRows } from '../choose';

const MOST_INPUT_LEVELS = 100;
const MOST_TARGET_LEVELS = 20;

function likelyTarget(columns: readonly Column[]): Column | undefined {
  const possible = columns.filter(
    (column) => column.type === 'number' || (column.type === 'category' && column.levels.length <= MOST_TARGET_LEVELS),
  );
  return namedAsTarget(possible) ?? possible.at(-1);
}

const isSplit = (column: Column) => column.type === 'category' && column.levels.join().toLowerCase() === 'test,train';

const usefulIn = (table: Table) =>
  dataColumns(table).filter((column) => distinctUpTo(column, 1) > 1 && !namesRows(column) && !isSplit(column));

function isFlag(column: Column): boolean {
  const values = someValues(column, 2);
  return column.type === 'number' && values.size === 2 && values.has(0) && values.has(1);
}

const typeAsTarget = (column: Column) => (isFlag(column) ? 'category' : column.type);

/** The likeliest target among those of these types. */
export const targetAmong = (table: Table, types: readonly ColumnType[]) =>
  likelyTarget(usefulIn(table).filter((column) => types.includes(typeAsTarget(column))))?.name;

/**
 * The choices for a new model, to be written into the recipe: a 0/1 target as classes, inputs without keys and
 * categories of very many levels, and a step that fills the inputs' gaps.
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
    (column) => column !== target && (column.type !== 'category' || column.levels.length <= MOST_INPUT_LEVELS),
  );
  const skipped = columns.filter((column) => column !== target && !inputs.includes(column));
  const left = isFlag(target) ? `factor(${nameCode(target.name)})` : nameCode(target.name);
  const gapped = inputs.filter((column) => countGaps(column) > 0).map(({ name }) => name);
  const split = columns.find(isSplit);
  return {
    formula: [`${left} ~ .`, ...skipped.map(({ name }) => nameCode(name))].join(' - '),
    hasClasses: typeAsTarget(target) === 'category',
    fills: (gapped.length ? [{ kind: 'impute', columns: gapped }] : []) satisfies StepInput[],
    validation: split
      ? { kind: 'column' as const, column: split.name }
      : rowCountOf(table) < 1000
        ? { kind: 'folds' as const, k: Math.max(2, Math.min(5, rowCountOf(table) - countGaps(target))) }
        : { kind: 'holdout' as const },
  };
}
