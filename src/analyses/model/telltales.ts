import { quoted, quotedList } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { indicesWhere } from '../../numeric/indices';
import { scramble } from '../../numeric/random';
import { ascendingOrder } from '../../numeric/sort';
import { isGap, takeColumn } from '../../table/column';
import type { Variable } from '../../table/frame';
import type { Question } from '../../validation/question';

const SAMPLE = 1000;
const FEWEST_ROWS = 100;
const GROUPS = 50;
const NEARLY_ALL = 0.97;

/** Each row's rank as a share of 1; tied values share the lowest. Gaps stay NaN. */
function rankShares(values: Float64Array): Float64Array {
  const order = ascendingOrder(values);
  const shares = new Float64Array(values.length).fill(NaN);
  order.forEach((row, place) => {
    shares[row] =
      place > 0 && values[order[place - 1]] === values[row] ? shares[order[place - 1]] : place / order.length;
  });
  return shares;
}

/** Levels, or slices of equal count. Gaps are a group too, as they can tell as much. */
const groupsOf = (input: Variable) =>
  input.type === 'category'
    ? input.codes
    : Int32Array.from(rankShares(input.values), (share) => (Number.isNaN(share) ? -1 : share * GROUPS));

/** The share of the variance in `series` that lies between the groups, adjusted for the number of groups. */
function explainedShare(groups: Int32Array, series: readonly Float64Array[]): number {
  const places = new Map<number, number>();
  const placeOf = groups.map((group) => places.get(group) ?? places.set(group, places.size).size - 1);
  if (places.size > groups.length / 2) return 0;
  const sizes = new Float64Array(places.size);
  for (const place of placeOf) sizes[place]++;
  let within = 0;
  let total = 0;
  for (const values of series) {
    const sums = new Float64Array(places.size);
    let [sum, squares] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      sums[placeOf[i]] += values[i];
      sum += values[i];
      squares += values[i] * values[i];
    }
    within += sums.reduce((rest, groupSum, place) => rest - (groupSum * groupSum) / sizes[place], squares);
    total += squares - (sum * sum) / values.length;
  }
  return 1 - within / (groups.length - places.size) / (total / (groups.length - 1));
}

const findTelltales = defineTask('model/telltales', ({ inputs, actual }: { inputs: Variable[]; actual: Variable }) => {
  const series =
    actual.type === 'number'
      ? [rankShares(actual.values)]
      : actual.levels.map((_, code) => Float64Array.from(actual.codes, (own) => Number(own === code)));
  return inputs.filter((input) => explainedShare(groupsOf(input), series) > NEARLY_ALL).map(({ name }) => name);
});

/** A note on inputs that alone nearly determine the target, judged on a sample. They are often the answer in disguise. */
export async function telltaleNotes({ frame, actual }: Question, work: Work): Promise<string[]> {
  const share = SAMPLE / frame.rowCount;
  const rows = indicesWhere(
    frame.rowCount,
    (row) => (scramble(row + 1) >>> 0) / 2 ** 32 < share && !isGap(actual, row),
  );
  if (rows.length < FEWEST_ROWS || frame.inputs.length < 2) return [];
  const sample = { inputs: frame.inputs.map((input) => takeColumn(input, rows)), actual: takeColumn(actual, rows) };
  const names = await runOne(work, findTelltales, sample, 400 * rows.length * frame.inputs.length);
  if (names.length === 0) return [];
  const [verb, them] = names.length > 1 ? ['each nearly determine', 'them'] : ['alone nearly determines', 'it'];
  return [
    `${quotedList(names)} ${verb} ${quoted(actual.name)}. Leave ${them} out if you would not know ${them} in time to predict.`,
  ];
}
