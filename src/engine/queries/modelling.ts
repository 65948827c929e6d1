import { LIMITS } from '../../core/limits';
import { sortedPresent } from '../../numeric/sort';
import { extent } from '../../numeric/summary';
import type { Source } from '../../recipe/recipe';
import { giveawaysAmong } from '../../steps/lineage';
import { countGaps, isoDate, numberColumn, type Column, type ColumnType } from '../../table/column';
import { someValues } from '../../table/distinct';
import type { Range } from '../../table/formula/forms';
import { parseFormula } from '../../table/formula/formula';
import { asCategory, dropUnusedLevels } from '../../table/levels';
import { spreadOfTarget } from '../../validation/extent';
import type { Desk } from './query';

const SAMPLE = 5000;
const EARLY_SHARE = 0.7;

/** What a model's form must know of a column. */
export interface Traits {
  name: string;
  type: ColumnType;
  hasGaps: boolean;
  /** Its values as classes, unless they are too many. */
  classes?: string[];
  /** Of a column of numbers. */
  range?: Range;
  /** The value from which about the last 30% of the rows run. */
  late?: string | number;
  /** The columns that could give it away as a target. */
  giveaways: string[];
}

function traitsOf(column: Column): Omit<Traits, 'giveaways'> {
  const common = { name: column.name, type: column.type, hasGaps: countGaps(column) > 0 };
  const distinct = [...someValues(column, LIMITS.classes)];
  const isFew = distinct.length <= LIMITS.classes;
  if (column.type === 'category')
    return { ...common, classes: isFew ? dropUnusedLevels(column).levels.slice() : undefined };
  const { values } = column;
  const stride = Math.ceil(values.length / SAMPLE);
  const sample = sortedPresent(Float64Array.from({ length: values.length / stride }, (_, i) => values[i * stride]));
  const late = sample.subarray(sample.length * EARLY_SHARE).find((value) => value > sample[0]);
  if (column.type === 'date') return { ...common, late: late === undefined ? undefined : isoDate(late) };
  return {
    ...common,
    late,
    classes: isFew ? asCategory(numberColumn(column.name, Float64Array.from(distinct))).levels.slice() : undefined,
    range: { least: extent(values)[0], isIndicator: distinct.every((value) => value === 0 || value === 1) },
  };
}

const known = new WeakMap<Column, ReturnType<typeof traitsOf>>();

/** Every column's traits at once, so that a form can change the target and all that hangs on it in one edit. */
export async function modelling({ source }: { source: Source }, { workspace, work }: Desk) {
  const table = await workspace.prepare(source, work);
  const names = table.columns.map(({ name }) => name);
  const relatedTo = giveawaysAmong(workspace.linkedSteps(source), names);
  const columns: Traits[] = [];
  for (const column of table.columns) {
    await work.pause();
    if (!known.has(column)) known.set(column, traitsOf(column));
    columns.push({ ...known.get(column)!, giveaways: relatedTo(column.name) });
  }
  return { label: table.label, columns };
}

/** What a form needs to list the usual values of an option that is in the target's units. */
export const targetSpread = async (
  { source, formula }: { source: Source; formula: string },
  { workspace, work }: Desk,
) => spreadOfTarget(await workspace.prepare(source, work), parseFormula(formula));
