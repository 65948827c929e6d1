import type { OptionMeta } from '../../../core/options';
import { isProblem } from '../../../core/problem';
import type { Traits } from '../../../engine/queries/modelling';
import { logFor, targetForm, type Form } from '../../../table/formula/forms';
import { parseFormula } from '../../../table/formula/formula';
import { unaskedAmong } from '../../../table/role';
import { splitColumns, type ValidationOptions } from '../../../validation/options';
import { areTwoClasses, classCuesOf, type ClassCues } from '../../../validation/two-classes';
import type { Values } from '../field';

/** The table that a model is made from. */
export interface ModellingFacts {
  label?: string;
  rowCount: number;
  columns: readonly Traits[];
}

export interface FormTarget {
  traits: Traits;
  form: Form;
  type: 'number' | 'category';
  /** None for a number, or where they are too many. */
  classes: readonly string[];
  positive?: string;
}

/** Nothing, where the text cannot be read. */
export function unlessFaulty<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

export function targetOf(text: string, { columns }: ModellingFacts, cues: ClassCues): FormTarget | undefined {
  const formula = unlessFaulty(() => parseFormula(text));
  const traits = columns.find(({ name }) => name === formula?.target);
  if (!formula || !traits) return undefined;
  const isCued = !formula.scale && !formula.asNumber && areTwoClasses(traits.classes ?? [], cues);
  if (!formula.asClasses && !isCued && traits.type !== 'category')
    return { traits, form: targetForm(formula), type: 'number', classes: [] };
  const classes = traits.classes ?? [];
  const positive = cues.positive ?? (cues.hasStakes ? (traits.classAtStake ?? classes.at(-1)) : traits.positive);
  return { traits, form: isCued && traits.range ? 'factor' : targetForm(formula), type: 'category', classes, positive };
}

/** Whether these are the options of a model or a comparison, rather than of an analysis that only has a formula. */
export const fitsModels = (options: Values) => 'learner' in options || 'learners' in options;

/** The target of a model's or a comparison's options. */
export const targetOfOptions = (options: Values, facts: ModellingFacts) =>
  targetOf(String(options.formula), facts, classCuesOf(options));

export const appliesTo = (meta: OptionMeta, target?: FormTarget) =>
  !target || ((meta.target ?? target.type) === target.type && (!meta.twoClasses || target.classes.length === 2));

/** The forms that a column's values allow. */
export function formsFor({ range, classes }: Traits): Form[] {
  if (!range) return ['plain'];
  const allowed = {
    plain: true,
    log: range.least > 0,
    log1p: range.least > -1,
    sqrt: range.least >= 0,
    factor: classes,
  };
  return (Object.keys(allowed) as Form[]).filter((form) => allowed[form]);
}

/** A new target keeps the last one's scale where it can. One of 0 and 1 is classes. */
export function formForTarget(traits: Traits, last: Form): Form {
  if (traits.range?.isIndicator) return 'factor';
  if (last === 'log' || last === 'log1p') return logFor(traits.range) ?? 'plain';
  return last === 'sqrt' && formsFor(traits).includes(last) ? last : 'plain';
}

const ROLE_REASONS = { identifier: 'an identifier', result: 'an added result' };

/** The columns that `.` stands for, and why it skips the others. */
export function dotOf({ label, columns, rowCount }: ModellingFacts, target: string, { validation }: Values) {
  const related = columns.find(({ name }) => name === target)?.giveaways ?? [];
  const split = validation ? splitColumns(validation as ValidationOptions) : [];
  const empty = columns.filter(({ gaps }) => gaps > 0 && gaps === rowCount);
  const skipped = new Map<string, string>([
    ...empty.map(({ name }) => [name, 'has no values'] as const),
    ...related.map((name) => [name, 'could give the target away'] as const),
    ...split.map((name) => [name, 'splits the rows'] as const),
    ...(label === undefined ? [] : [[label, 'labels the rows'] as const]),
  ]);
  const offered = columns.filter(({ name }) => name !== target && !skipped.has(name));
  const taken = new Set(unaskedAmong(offered, ({ role }) => role));
  for (const column of offered) if (!taken.has(column)) skipped.set(column.name, ROLE_REASONS[column.role!]);
  return { dot: [...taken].map(({ name }) => name), skipped };
}
