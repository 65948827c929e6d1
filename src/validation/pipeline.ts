import type { Work } from '../core/work';
import { indicesWhere } from '../numeric/indices';
import { importedBy, withLeakageGuards, originsOf } from '../steps/lineage';
import type { PlannedStep } from '../steps/plan';
import { stepFor } from '../steps/registry';
import { applyStep, inStep, learnStep } from '../steps/run';
import { arrayOf, type Column } from '../table/column';
import { findColumn, keptIn, rowCountOf, rowFieldsAt, type Table } from '../table/table';
import type { Applied } from './fills';

/** A step as it runs for a model. */
export interface ModelStep {
  options: PlannedStep;
  /** What the target is called before the step, and after it. */
  targetBefore: string;
  targetAfter: string;
  /** The step makes the target, so what it learns from all rows holds in every fold. */
  defines: boolean;
}

/** The step with the other tables that it takes the target from prepared for that target too. */
function importing(step: PlannedStep, target: string): PlannedStep {
  const imports = importedBy(step, target);
  if (imports.length === 0) return step;
  const inputs = step.inputs!.map((input) => {
    const there = imports.find((each) => each.input === input)?.name;
    if (there === undefined) return input;
    return { ...input, steps: stepsForTarget(input.steps, there).map(({ options }) => options) };
  });
  return { ...step, inputs, importsTarget: true };
}

/** Follows the target back through the steps, so that neither it nor what it is made from is ever filled in. */
export function stepsForTarget(steps: readonly PlannedStep[], target: string): ModelStep[] {
  const planned: ModelStep[] = [];
  let names = [target];
  for (const given of steps.toReversed()) {
    const rules = stepFor(given).target;
    const options = names.reduce((step, name) => importing(rules?.spare?.(step, name) ?? step, name), given);
    const former = names.map((name) => rules?.formerName?.(options, name) ?? name);
    const defines = names.some((name) => rules?.defines?.(options, name));
    planned.unshift({ options, targetBefore: former[0], targetAfter: names[0], defines });
    names = [
      ...new Set([...former, ...inStep(options, () => names.flatMap((name) => rules?.sources?.(options, name) ?? []))]),
    ];
  }
  const guarded = withLeakageGuards(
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
      ...rowFieldsAt(table, rows),
    };
  };
}

const cellsOf = (column?: Column) => column && arrayOf(column);

/** Learns each step from the training rows and applies it to all. `fixed` is what steps learned from all rows. */
export async function runSteps(
  start: { table: Table; target: string },
  steps: readonly ModelStep[],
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
    const table = await applyStep(before, options, learned, roles.isHeldOut, work);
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
