import { Problem } from '../../core/problem';
import type { StepInput } from '../../steps/registry';
import { countGaps, type Column } from '../../table/column';
import { nameCode } from '../../table/expression/syntax';
import { dataColumns, findColumn, rowCountOf, type Table } from '../../table/table';

const MOST_INPUT_LEVELS = 100;
const MOST_TARGET_LEVELS = 20;
const TARGET_WORDS =
  /^(target|class|label|outcome|response|y|bad|default|churn|survived|status|species|price|sales|units)$/i;

/** Up to `most` + 1 of a column's distinct values. */
export function someValues(column: Column, most: number): Set<number> {
  const cells = column.type === 'category' ? column.codes : column.values;
  const found = new Set<number>();
  for (let row = 0; row < cells.length && found.size <= most; row++) {
    if (column.type === 'category' ? cells[row] >= 0 : !Number.isNaN(cells[row])) found.add(cells[row]);
  }
  return found;
}

const varies = (column: Column) => someValues(column, 1).size > 1;

/** A name or number that tells the rows apart, and nothing else. */
function isKey(column: Column, rowCount: number): boolean {
  if (column.type === 'category') return column.levels.length > Math.max(5, rowCount * 0.9);
  const isNamedSo =
    /(^|[\W_])(id|key)$|[a-z](Id|ID)$/.test(column.name) || /^(id|key|index|row|no\.?)$/i.test(column.name);
  return (
    column.values.every(Number.isInteger) &&
    (isNamedSo || (column.values.every((value, row) => value === column.values[0] + row) && rowCount > 30))
  );
}

function likelyTarget(columns: readonly Column[]): Column | undefined {
  const possible = columns.filter(
    (column) => column.type === 'number' || (column.type === 'category' && column.levels.length <= MOST_TARGET_LEVELS),
  );
  const named = (words: (name: string) => string[]) =>
    possible.find(({ name }) => words(name).some((word) => TARGET_WORDS.test(word)));
  return named((name) => [name]) ?? named((name) => name.split(/[\W_]+/).slice(-1)) ?? possible.at(-1);
}

/**
 * The choices for a new model, to be written into the recipe: a 0/1 target as classes, inputs without keys and
 * categories of very many levels, and a step that fills the inputs' gaps.
 */
export function suggestQuestion(table: Table, focus?: string) {
  const columns = dataColumns(table);
  const isSplit = (column: Column) => column.type === 'category' && column.levels.join().toLowerCase() === 'test,train';
  const useful = columns.filter((column) => varies(column) && !isKey(column, rowCountOf(table)) && !isSplit(column));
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
  const values = someValues(target, 2);
  const isFlag = target.type === 'number' && values.size === 2 && values.has(0) && values.has(1);
  const left = isFlag ? `factor(${nameCode(target.name)})` : nameCode(target.name);
  const gapped = inputs.filter((column) => countGaps(column) > 0).map(({ name }) => name);
  const split = columns.find(isSplit);
  return {
    formula: [`${left} ~ .`, ...skipped.map(({ name }) => nameCode(name))].join(' - '),
    hasClasses: isFlag || target.type === 'category',
    fills: (gapped.length ? [{ kind: 'impute', columns: gapped }] : []) satisfies StepInput[],
    validation: split
      ? { kind: 'column' as const, column: split.name }
      : rowCountOf(table) < 1000
        ? { kind: 'folds' as const }
        : { kind: 'holdout' as const },
  };
}
