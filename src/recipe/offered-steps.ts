import { freeName } from '../core/words';
import { stepFor, switchedOn, type StepOptions } from '../steps/registry';
import {
  isNameOf,
  isTakenIn,
  outputOf,
  scopesOf,
  type AttachOptions,
  type ColumnScope,
  type FileColumns,
} from './column-scope';
import type { Contents, Source } from './recipe';

// The steps that a result's button or a one-click fix adds. Pressing it again must add nothing.

/** The steps that add the same output, under whatever name. */
const twinsOf = (offered: AttachOptions, { steps, analyses }: Contents) =>
  steps.filter(
    (step) =>
      step.kind === 'attach' &&
      step.analysis === offered.analysis &&
      outputOf(step, analyses)?.output === outputOf(offered, analyses)?.output,
  );

/**
 * Those of the offered steps that are yet to be taken, where the offer was made on a table after the steps `seen`.
 * An equal step further up does not count, since what came after it may have brought the fault back.
 */
export function untaken(
  offered: readonly StepOptions[],
  recipe: Contents,
  seen: readonly StepOptions[],
): StepOptions[] {
  const recent = switchedOn(recipe.steps)
    .filter((step, at, { length }) => at >= length - offered.length || !seen.includes(step))
    .filter((step) => offered.some(({ kind }) => kind === step.kind))
    .map((step) => JSON.stringify(step));
  return offered.filter((step) =>
    step.kind === 'attach' ? twinsOf(step, recipe).every(({ off }) => off) : !recent.includes(JSON.stringify(step)),
  );
}

/** Under a name that no column has. */
function renamedToFit(step: AttachOptions, { analyses }: Contents, scope: ColumnScope, fileColumns: readonly string[]) {
  const column = outputOf(step, analyses)?.column;
  if (!column) return step;
  const isTaken = (stem: string) =>
    [stem, `${stem}1`, ...fileColumns].some((name) => isNameOf({ ...column, stem }, name) && isTakenIn(scope, name));
  const into = freeName(column.stem, isTaken);
  return into === column.stem ? step : { ...step, into };
}

/** Without the columns for which it has been done, such as those whose gaps are marked. */
function narrowedToFit(step: StepOptions, scope: ColumnScope): StepOptions[] {
  const done = (stepFor(step).names?.(step).adds ?? [])
    .filter(
      ({ stem, ending, isNamedAfterSource }) =>
        isNamedAfterSource && typeof ending === 'string' && isTakenIn(scope, stem + ending),
    )
    .map(({ stem }) => stem);
  if (done.length === 0 || step.kind === 'join' || !('columns' in step) || !step.columns) return [step];
  const columns = step.columns.filter((name) => !done.includes(name));
  return columns.length ? [{ ...step, columns }] : [];
}

/** The source's steps and then the offered ones, made to run there. A result that was switched off is switched on. */
export function withOffered(offered: readonly StepOptions[], recipe: Source, fileColumns: FileColumns) {
  let { steps } = recipe;
  for (const step of offered) {
    const scope = scopesOf({ ...recipe, steps }, recipe.table, fileColumns).at(-1)!;
    const twin = step.kind === 'attach' ? twinsOf(step, recipe).at(0) : undefined;
    if (twin) steps = steps.map((each) => (each === twin ? { ...twin, off: undefined } : each));
    else if (step.kind === 'attach') steps = [...steps, renamedToFit(step, recipe, scope, fileColumns(recipe.data))];
    else steps = [...steps, ...narrowedToFit(step, scope)];
  }
  return steps;
}
