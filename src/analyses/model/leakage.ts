import { quoted, quotedList } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { takeColumn } from '../../table/column';
import type { Variable } from '../../table/frame';
import type { Question } from '../../validation/question';
import { associationWith, sampledRows } from './association';

const SAMPLE = 1000;
const FEWEST_ROWS = 100;
const GROUPS = 50;
const NEARLY_ALL = 0.97;

const findLeakingInputs = defineTask(
  'model/leakage',
  ({ inputs, actual }: { inputs: Variable[]; actual: Variable }) => {
    const associationOf = associationWith(actual, GROUPS);
    return inputs.filter((input) => associationOf(input).share > NEARLY_ALL).map(({ name }) => name);
  },
);

/** A warning of target leakage: inputs that alone nearly determine the target, judged on a sample. */
export async function leakageNotes({ frame, actual }: Question, work: Work): Promise<string[]> {
  const rows = sampledRows(actual, SAMPLE);
  if (rows.length < FEWEST_ROWS || frame.inputs.length < 2) return [];
  const sample = { inputs: frame.inputs.map((input) => takeColumn(input, rows)), actual: takeColumn(actual, rows) };
  const names = await runOne(work, findLeakingInputs, sample, 400 * rows.length * frame.inputs.length);
  if (names.length === 0) return [];
  const [verb, them] = names.length > 1 ? ['each nearly determine', 'them'] : ['alone nearly determines', 'it'];
  return [
    `${quotedList(names)} ${verb} ${quoted(actual.name)}. Leave ${them} out if you would not know ${them} in time to predict.`,
  ];
}
