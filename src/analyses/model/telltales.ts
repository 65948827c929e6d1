import { momentsBy } from '../../clusters/partition';
import { quoted, quotedList } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { indicesWhere } from '../../numeric/indices';
import { scramble } from '../../numeric/random';
import { ascendingOrder } from '../../numeric/sort';
import { sumBy } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { GAP, isGap, takeColumn } from '../../table/column';
import type { Variable } from '../../table/frame';
import { dropUnusedLevels } from '../../table/levels';
import type { Question } from '../../validation/question';

const SAMPLE = 1000;
const FEWEST_ROWS = 100;
const GROUPS = 50;
const NEARLY_ALL = 0.97;

/** Each row's rank as a share of 1; tied values share the lowest. Gaps get 1. */
function rankShares(values: Float64Array): Float64Array {
  const order = ascendingOrder(values);
  const shares = new Float64Array(values.length).fill(1);
  for (let place = 0, first = 0; place < order.length; place++) {
    if (values[order[place]] !== values[order[first]]) first = place;
    shares[order[place]] = first / order.length;
  }
  return shares;
}

/** Levels, or slices of equal count. Gaps are a group too, as they can tell as much. */
function groupsOf(input: Variable) {
  if (input.type === 'number')
    return { groups: new Int32Array(rankShares(input.values).map((share) => share * GROUPS)), count: GROUPS + 1 };
  const { codes, levels } = dropUnusedLevels(input);
  return { groups: codes.map((code) => code - GAP), count: levels.length + 1 };
}

/** The sum of squares within groups, over all of `series`, for each degree of freedom. */
function varianceWithin(series: readonly Float64Array[], groups: Int32Array, count: number): number {
  const used = sizesOf(groups, count).filter((size) => size > 0).length;
  if (used > groups.length / 2) return Infinity;
  return (
    sumBy(series, (values) => sumOf(momentsBy(values, groups, count).squares.map((own) => own || 0))) /
    (groups.length - used)
  );
}

const findTelltales = defineTask('model/telltales', ({ inputs, actual }: { inputs: Variable[]; actual: Variable }) => {
  const series =
    actual.type === 'number'
      ? [rankShares(actual.values)]
      : actual.levels.map((_, code) => Float64Array.from(actual.codes, (own) => Number(own === code)));
  const total = varianceWithin(series, new Int32Array(series[0].length), 1);
  function isTelltale(input: Variable) {
    const { groups, count } = groupsOf(input);
    return 1 - varianceWithin(series, groups, count) / total > NEARLY_ALL;
  }
  return inputs.filter(isTelltale).map(({ name }) => name);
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
