import { LIMITS } from '../../core/limits';
import { extent } from '../../numeric/summary';
import { upTo, type Source } from '../../recipe/recipe';
import { giveawaysAmong } from '../../steps/lineage';
import { countGaps, isoDate, numberColumn, type Column, type ColumnType } from '../../table/column';
import { someValues } from '../../table/distinct';
import type { NumberRange } from '../../table/formula/forms';
import { parseFormula } from '../../table/formula/formula';
import { asCategory, dropUnusedLevels } from '../../table/levels';
import { roleOf, type Role } from '../../table/role';
import { findColumn, rowCountOf } from '../../table/table';
import { spreadOfTarget } from '../../validation/extent';
import { startOfLateRows } from '../../validation/late-rows';
import { classAtStake, usualPositiveOf } from '../../validation/two-classes';
import type { QueryContext } from './query';

/** What a model's form must know of a column. */
export interface Traits {
  name: string;
  type: ColumnType;
  role?: Role;
  gaps: number;
  /** Of just two values, the one that is the positive class by default. */
  positive?: string;
  /** Of a category, the class for a cut-off or costs that name none. */
  classAtStake?: string;
  /** Its values as classes, unless they are too many. */
  classes?: string[];
  /** Of a column of numbers. */
  range?: NumberRange;
  /** The value from which about the last 30% of the rows run. */
  late?: string | number;
  /** The columns that could give it away as a target. */
  giveaways: string[];
}

function traitsOf(column: Column): Omit<Traits, 'giveaways'> {
  const common = {
    name: column.name,
    type: column.type,
    gaps: countGaps(column),
    positive: usualPositiveOf(column),
  };
  const distinct = [...someValues(column, LIMITS.classes)];
  const isFew = distinct.length <= LIMITS.classes;
  if (column.type === 'category') {
    const used = isFew ? dropUnusedLevels(column) : undefined;
    return { ...common, classes: used?.levels.slice(), classAtStake: used && classAtStake(used) };
  }
  const { values } = column;
  const late = startOfLateRows(values);
  if (column.type === 'date') return { ...common, late: late === undefined ? undefined : isoDate(late) };
  return {
    ...common,
    late,
    classes: isFew ? asCategory(numberColumn(column.name, Float64Array.from(distinct))).levels.slice() : undefined,
    range: { least: extent(values)[0], isIndicator: distinct.every((value) => value === 0 || value === 1) },
  };
}

const known = new WeakMap<Column, ReturnType<typeof traitsOf>>();

/**
 * Every column's traits at once, so that a form can change the target and all that hangs on it in one edit.
 * The last `ownSteps` are the model's own.
 */
export async function modelling(
  { source, ownSteps = 0 }: { source: Source; ownSteps?: number },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  const shared = await workspace.prepare(upTo(source, source.steps.length - ownSteps), work);
  const names = table.columns.map(({ name }) => name);
  const relatedTo = giveawaysAmong(workspace.planOf(source), names);
  const columns: Traits[] = [];
  for (const column of table.columns) {
    await work.pause();
    if (!known.has(column)) known.set(column, traitsOf(column));
    // A result that the model adds for itself is asked for.
    const role = column.isResult && !findColumn(shared, column.name) ? undefined : roleOf(column);
    columns.push({ ...known.get(column)!, role, giveaways: relatedTo(column.name) });
  }
  return { label: table.label, rowCount: rowCountOf(table), columns };
}

/** What a form needs to list the usual values of an option that is in the target's units. */
export const targetSpread = async (
  { source, formula }: { source: Source; formula: string },
  { workspace, work }: QueryContext,
) => spreadOfTarget(await workspace.prepare(source, work), parseFormula(formula));
