import type { Work } from '../core/work';
import { indicesWhere, takeCodes } from '../numeric/indices';
import { keepingSecret, originsOf } from '../steps/lineage';
import { stepFor, type StepOptions } from '../steps/registry';
import { inStep, learnStep } from '../steps/run';
import { arrayOf, type Column } from '../table/column';
import { findColumn, keptIn, rowCountOf, type Table } from '../table/table';
import type { Applied } from './fills';

/** A step as it runs for a model. */
export interface PlannedStep {
  options: StepOptions;
  /** What the target is called before the step, and after it. */
  targetBefore: string;
  targetAfter: string;
  /** The step makes the target, so what it learns from all rows holds in every fold. */
  defines: boolean;
}

/** Follows the target back through the steps, so that neither it nor what it is made from is ever filled in. */
export function planSteps(steps: readonly StepOptions[], target: string): PlannedStep[] {
  const planned: PlannedStep[] = [];
  let names = [target];
  for (const given of steps.toReversed()) {
    const rules = stepFor(given).target;
    const options = names.reduce((spared, name) => rules?.spare?.(spared, name) ?? spared, given);
    const former = names.map((name) => rules?.formerName?.(options, name) ?? name);
    const defines = names.some((name) => rules?.defines?.(options, name));
    planned.unshift({ options, targetBefore: former[0], targetAfter: names[0], defines });
    names = [
      ...new Set([...former, ...inStep(options, () => names.flatMap((name) => rules?.sources?.(options, name) ?? []))]),
    ];
  }
  const guarded = keepingSecret(
    planned.map(({ options }) => options),
    originsOf(steps, target),
  );
  return planned.map((step, index) => ({ ...step, options: guarded[index] }));
}

export interface RowRoles {
  isTraining(rowNumber: number): boolean;
  isHeldOut(rowNumber: number): boolean;
}

export interface Prepared {
  table: Table;
  /** What each step learned. */
  learned: unknown[];
  /** From the target's final scale back to its own, in the order to apply them. */
  undo: ((value: number) => number)[];
  /** Where the target last stood on its own scale. */
  own: { table: Table; name: string };
}

/** Cuts tables down to their training rows, copying only the columns that changed since the last time. */
function trainingViews(roles: RowRoles, work: Work) {
  let rowNumbers: Int32Array | undefined;
  let rows: Int32Array;
  let taken: WeakMap<Column, Column>;
  return async (table: Table): Promise<Table> => {
    if (table.rowNumbers !== rowNumbers) {
      rowNumbers = table.rowNumbers;
      rows = indicesWhere(rowCountOf(table), (row) => roles.isTraining(table.rowNumbers[row]));
      taken = new WeakMap();
    }
    if (rows.length === rowCountOf(table)) return table;
    for (const column of table.columns.filter((each) => !taken.has(each))) {
      await work.pause();
      taken.set(column, keptIn(column, rows));
    }
    return {
      ...table,
      columns: table.columns.map((column) => taken.get(column)!),
      rowNumbers: takeCodes(rowNumbers, rows),
    };
  };
}

const cellsOf = (column?: Column) => column && arrayOf(column);

/** Learns each step from the training rows and applies it to all. `fixed` is what steps learned from all rows. */
export async function runSteps(
  start: { table: Table; target: string },
  steps: readonly PlannedStep[],
  roles: RowRoles,
  work: Work,
  fixed?: readonly unknown[],
  onApplied?: (step: Applied) => void,
): Promise<Prepared> {
  const trainingOf = trainingViews(roles, work);
  const prepared: Prepared = {
    table: start.table,
    learned: [],
    undo: [],
    own: { table: start.table, name: start.target },
  };
  for (const [index, { options, targetBefore, targetAfter, defines }] of steps.entries()) {
    await work.pause();
    const step = stepFor(options);
    const before = prepared.table;
    const learned =
      defines && fixed ? fixed[index] : await learnStep(() => trainingOf(before), options, roles.isTraining, work);
    const table = inStep(options, () => step.apply(before, options, learned, roles));
    prepared.table = table;
    prepared.learned.push(learned);
    onApplied?.({ options, before, after: table });

    const undo = step.target?.undo?.(options, targetAfter, learned);
    const isRewritten =
      table.rowNumbers === before.rowNumbers &&
      cellsOf(findColumn(table, targetAfter)) !== cellsOf(findColumn(before, targetBefore));
    if (undo) prepared.undo.unshift(undo);
    else if (isRewritten) {
      prepared.undo = [];
      prepared.own = { table, name: targetAfter };
    }
  }
  return prepared;
}
