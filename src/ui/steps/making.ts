import type { ColumnOutline } from '../../engine/queries/outline';
import { listedSummaries } from '../../steps/aggregate';
import { chosenColumns } from '../../steps/chosen-columns';
import { stepFor, stepOptions, takesColumns, type StepOptions } from '../../steps/registry';
import { firstValues, variantFor, variantsOf, type Values } from '../forms/field';

const STEP_GROUPS = [
  'Change values',
  'Add, drop or rename columns',
  'Choose or order rows',
  'Combine and reshape tables',
];

/** A step's place in the menu follows from what it declares. */
function groupOf(kind: string): number {
  const { tables, rows, names } = stepFor({ kind });
  if (tables || rows === 'expands' || rows === 'regroups') return 3;
  return rows === 'keeps' ? Number(names !== undefined || kind === 'attach') : 2;
}

/** The steps that start from a form. */
export const STEP_CHOICES = variantsOf(stepOptions)
  .filter(({ kind }) => kind !== 'keep-rows' && kind !== 'result')
  .map(({ kind, title, description }) => ({
    value: kind,
    title,
    description,
    keywords: `${kind} ${stepFor({ kind }).keywords ?? ''}`,
    group: STEP_GROUPS[groupOf(kind)],
  }))
  .sort((a, b) => groupOf(a.value) - groupOf(b.value));

/** A first try that runs, for the steps whose defaults would make a poor one. */
function firstTry(kind: string, columns: readonly ColumnOutline[], focus?: string): Values {
  if (kind === 'sort') return { by: columns.length ? [{ column: focus ?? columns[0].name }] : [] };
  if (kind === 'window') return { order: columns.find(({ type }) => type === 'date')?.name };
  if (kind === 'pivot') {
    const [names, ...others] = columns.filter(({ type }) => type === 'category').toReversed();
    const values = columns.findLast(({ type, role }) => type === 'number' && !role)?.name;
    const row = others.at(-1) ?? columns.find(({ name }) => name !== names?.name && name !== values);
    return names ? { names: names.name, by: row ? [row.name] : [], values, with: values && 'sum' } : {};
  }
  if (kind === 'aggregate') return { columns: [], by: focus === undefined ? [] : [focus] };
  return {};
}

export const newStep = (kind: string, columns: readonly ColumnOutline[], focus?: string) =>
  stepOptions.parse({
    ...firstValues(variantFor(stepOptions, kind), columns, focus),
    ...firstTry(kind, columns, focus),
  });

/** Options that mean nothing once the one that they are listed under changes. */
const DEPENDENTS = { column: ['was'], row: ['was', 'fingerprint'], analysis: ['output'] };

/** Options that list the levels of the step's columns. */
const OF_LEVELS = ['map', 'levels'];

/** A step as its form shows it: where it can take many columns, a single `column` is the first of those, and all summaries are in one list. */
export function inForm(step: StepOptions): StepOptions {
  if (step.kind === 'aggregate' && step.columns.length)
    return { ...step, columns: [], with: ['sum'], summaries: listedSummaries(step) };
  if (!takesColumns(step) || step.column === undefined) return step;
  return { ...step, column: undefined, columns: chosenColumns(step) } as StepOptions;
}

/** An edited step, rid of what spoke of its former columns, row or analysis. */
export function revised(old: Values, step: Values): Values {
  const stale = Object.entries(DEPENDENTS).flatMap(([key, names]) => (old[key] === step[key] ? [] : names));
  const [former, present] = [chosenColumns(old), chosenColumns(step)];
  if (former.length && !former.some((name) => present.includes(name))) stale.push(...OF_LEVELS);
  const kept = Object.fromEntries(Object.entries(step).filter(([key]) => !stale.includes(key)));
  return stepOptions.safeParse(kept).data ?? kept;
}

export const switched = (step: StepOptions): StepOptions => ({ ...step, off: step.off ? undefined : true });
