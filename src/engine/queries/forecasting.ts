import { horizonOf } from '../../analyses/forecast/future';
import { endOf, historiesOf } from '../../analyses/forecast/histories';
import { inputsInForce, type ForecastOptions } from '../../analyses/forecast/options';
import { labelAt, stampAt } from '../../analyses/forecast/spacing';
import type { Source } from '../../recipe/recipe';
import { columnNamed } from '../../table/table';
import type { QueryContext } from './query';

/** The periods that a forecast covers and its inputs, for the form in which they are typed. `source` is what it sees. */
export async function futurePeriods(
  { source, options }: { source: Source; options: ForecastOptions },
  { workspace, work }: QueryContext,
) {
  const steps = workspace.planOf((await workspace.runnable(source, work)).source);
  const context = await workspace.contextFor(source.data, steps, work);
  const names = inputsInForce(options);
  const set = await historiesOf(options, context, names);
  const { spacing, histories, terms } = set;
  const table = await context.prepared();
  const inputs = names.map((name) => {
    const column = columnNamed(table, name);
    return { name, levels: column.type === 'category' ? column.levels : undefined };
  });
  const [{ inputs: known, start }] = histories;
  /** What the rows hold, where there is only one series to tell it of. */
  function heldAt(index: number, { name, levels }: (typeof inputs)[number]) {
    const values = terms.flatMap(({ column }, at) => (column === name ? [known[at].at(index - start) ?? NaN] : []));
    if (histories.length > 1 || values.length === 0 || Number.isNaN(values[0])) return undefined;
    return levels ? levels[1 + values.findIndex((share) => share > 0.5)] : values[0];
  }
  const end = histories.reduce((last, history) => Math.max(last, endOf(history)), -Infinity);
  const periods = Array.from({ length: horizonOf(set, options) }, (_, step) => ({
    at: stampAt(spacing, end + step),
    label: labelAt(spacing, end + step),
    held: inputs.map((input) => heldAt(end + step, input)),
  }));
  return { inputs, periods };
}
