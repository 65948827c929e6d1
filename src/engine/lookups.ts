import { fittedStepsOf, freshTable, type Predictor } from '../analyses/predictor';
import type { Work } from '../core/work';
import { join } from '../steps/join';
import { keyPairs } from '../steps/join/keys';
import { replayStages } from '../steps/replay';
import { inputsOf } from '../steps/run';
import { lengthOf, type Column } from '../table/column';
import { columnNamed, findColumn, type Table } from '../table/table';

// What the user must know where new rows take some of their inputs from other tables.

/** Rows before the steps and after each, as far as the last lookup. */
function stagesOf(predictor: Predictor, inputs: readonly Column[], work: Work): Promise<Table[]> {
  const { steps, learned, base } = fittedStepsOf(predictor);
  const cut = steps.length - 1 - predictor.lookups.joins.at(-1)!.index;
  const upTo = <Item>(items: readonly Item[]) => items.slice(0, Math.max(0, items.length - cut));
  const fresh = freshTable(base, inputs, lengthOf(inputs[0]));
  return replayStages({ base, steps: upTo(steps), learned: upTo(learned) }, fresh, work);
}

/** What if asks for them again at each key that is pressed. */
const trainingStages = new WeakMap<Predictor['lookups'], Table[]>();

/** Notes on the new rows that find no match, and each looked-up column beside what the training rows had in it. */
export async function lookUpRows(predictor: Predictor, inputs: readonly Column[], work: Work) {
  const { lookups, needed, known } = predictor;
  const found = { notes: [] as string[], columns: [] as [fresh: Column, known: Column][] };
  if (lookups.joins.length === 0 || inputs.length === 0) return found;
  const training = trainingStages.get(lookups) ?? (await stagesOf(predictor, needed.map(known), work));
  trainingStages.set(lookups, training);
  const stages = await stagesOf(predictor, inputs, work);
  for (const { index, step, values } of lookups.joins) {
    found.notes.push(...join.notes!(stages[index], { ...step, keep: 'left' }, await inputsOf(step, work)));
    for (const name of values.filter((each) => findColumn(stages[index + 1], each)))
      found.columns.push([columnNamed(stages[index + 1], name), columnNamed(training[index + 1], name)]);
  }
  return found;
}

/** The levels that a column of new rows can be looked up by, where it is only a key and no step changes it. */
export async function keyLevels(
  predictor: Predictor,
  name: string,
  work: Work,
): Promise<readonly string[] | undefined> {
  const { lookups, known } = predictor;
  const lookup = lookups.joins.find(({ keys }) => keys.includes(name));
  if (!lookup || lookup.step.loosely || !lookups.keysOnly.includes(name)) return undefined;
  const stages = await stagesOf(predictor, [known(name)], work);
  if (findColumn(stages[lookup.index], name) !== findColumn(stages[0], name)) return undefined;
  const [other] = await inputsOf(lookup.step, work);
  const key = columnNamed(other, keyPairs(lookup.step.on).find(([here]) => here === name)![1]);
  return key.type === 'category' ? key.levels : undefined;
}
