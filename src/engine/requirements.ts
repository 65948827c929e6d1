import { fittedStepsOf, type Predictor } from '../analyses/predictor';
import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import type { PlannedStep } from '../steps/plan';
import { rowEffectOf, stepFor } from '../steps/registry';
import { unreplayedNotes } from '../steps/replay';
import { arrayOf } from '../table/column';
import { findColumn, type Table } from '../table/table';

/** How the columns that new rows need differ from those of the table that the user sees. */
export const requirementsOf = (predictor: Predictor) => [
  ...unreplayedNotes(fittedStepsOf(predictor), predictor.needed),
  ...predictor.lookups.joins.map(
    ({ step, keys }) =>
      `Each row is looked up in ${quoted(step.table)} by ${quotedList(keys)}, so new rows need none of the columns that it adds.`,
  ),
];

/** Skipping these leaves a new row's value with its meaning, or else a gap or an unseen level, which is reported. */
const HARMLESS = new Set<PlannedStep['kind']>(['convert', 'edit', 'impute', 'order', 'lump']);

/**
 * Refuses new rows where a step that they skip rewrote a column that they need under the same name. Their raw values
 * would pass for rewritten ones. Above a summary that cannot happen unnoticed, as the rows are of another kind.
 */
export async function refuseRewrittenInputs(
  predictor: Predictor,
  prepared: (steps: readonly PlannedStep[]) => Promise<Table>,
): Promise<void> {
  const { unreplayed = [] } = fittedStepsOf(predictor);
  const first = 1 + unreplayed.findLastIndex((step) => rowEffectOf(step) === 'regroups');
  for (const [at, step] of unreplayed.entries()) {
    if (at < first || rowEffectOf(step) !== 'keeps' || HARMLESS.has(step.kind) || stepFor(step).readsOtherRows)
      continue;
    const [before, after] = [await prepared(unreplayed.slice(0, at)), await prepared(unreplayed.slice(0, at + 1))];
    const rewritten = predictor.needed.filter((name) => {
      const [old, now] = [findColumn(before, name), findColumn(after, name)];
      return old && now && arrayOf(old) !== arrayOf(now);
    });
    if (rewritten.length === 0) continue;
    const [changing, stopping] = [step, unreplayed.at(-1)!].map((each) => quoted(stepFor(each).describe(each)));
    throw new Problem(
      `New rows would miss the step ${changing}, which changes ${quotedList(rewritten)}, because it is above ${stopping}, which cannot be repeated for them. ` +
        'Move it below that step, or compute a column of another name instead.',
    );
  }
}
