import type { Source } from '../../recipe/recipe';
import { inheritedSteps, tableNameOf } from '../../recipe/tables';
import { renumbersRows, stepFor, switchedOn, type StepOptions } from '../../steps/registry';
import { cellAt } from '../../table/column';
import { findColumn, indexOfRow } from '../../table/table';
import type { QueryContext } from './query';

interface Request {
  source: Source;
  column: string;
  row: number;
  value: string;
}

/**
 * The step that corrects a cell of the final table, and its place: the earliest from which the new value arrives as it
 * was typed. So whatever is learned or computed from the cell follows the correction.
 */
export async function correction({ source, column, row, value }: Request, { workspace, work }: QueryContext) {
  const { steps } = source;
  const step = { kind: 'edit' as const, column, row, value };
  async function cellAfter(given: StepOptions[]) {
    const table = await workspace.prepare({ ...source, steps: given }, work);
    const found = findColumn(table, column);
    const index = indexOfRow(table, row);
    return found && index !== undefined ? cellAt(found, index) : undefined;
  }
  const wanted = await cellAfter([...steps, step]);

  // Up, within this table, past the steps that leave the old value alone or only fill its gap.
  let at = steps.length;
  const inherited = inheritedSteps(source, tableNameOf(source)).length;
  for (; at > inherited && (steps[at - 1].off || !renumbersRows(steps[at - 1])); at--) {
    const before = await cellAfter(steps.slice(0, at - 1));
    const isFilled = before === null && steps[at - 1].kind === 'impute';
    if (!isFilled && before !== (await cellAfter(steps.slice(0, at)))) break;
  }
  // Down again, past those that would change the new value or remove its row.
  for (let count = at + 1; count <= steps.length; count++) {
    const tried = cellAfter(steps.slice(0, count).toSpliced(at, 0, step));
    if ((await tried) !== wanted) at = count;
  }

  // What a learned step wrote differs from fold to fold, so it cannot be checked.
  const earlier = steps.slice(0, at);
  const isLearned = switchedOn(earlier).some((other) => stepFor(other).learn);
  return { at, step: { ...step, was: isLearned ? undefined : await cellAfter(earlier) } };
}
