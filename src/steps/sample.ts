import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { columnsOption, countOption, seedOption } from '../core/options';
import { counted, rounded } from '../core/words';
import { selectInPlace, type Groups } from '../numeric/group-statistics';
import { numbersByGroup, startsOf } from '../numeric/groups';
import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { randomStream, murmurMix, shuffle, type Random } from '../numeric/random';
import { ascendingOrder } from '../numeric/sort';
import { columnsNamed, rowCountOf, takeRows } from '../table/table';
import { groupRowsOnPool } from './groups';
import { named, rowsRemoved } from './shared';
import { defineStep } from './step';

/** Keeps a sample apart from a split with the same seed. */
const STREAM = 0x5a3f;

const sampleOptions = z
  .strictObject({
    kind: z.literal('sample'),
    share: z
      .number()
      .gt(0)
      .max(1)
      .default(0.1)
      .meta({ title: 'Share of the rows', description: 'From 0 to 1.', whenGiven: { count: false } }),
    count: countOption(1, LIMITS.rows)
      .optional()
      .meta({ title: 'Number of rows', description: 'In place of a share.', placeholder: 'By the share' }),
    by: columnsOption('Stratified by', undefined, {
      description: 'Each combination of their values keeps its share of the rows.',
      placeholder: 'No groups',
    }).default([]),
    perGroup: z
      .boolean()
      .optional()
      .meta({
        title: 'That many from each group',
        description: 'A smaller group is kept whole.',
        whenGiven: { count: true },
      }),
    seed: seedOption,
  })
  .meta({ title: 'Sample rows', description: 'Keep rows drawn at random, from all or from each group.' });

type Options = z.output<typeof sampleOptions>;

/** Shares out `total` in proportion to the sizes, by largest remainders. Chance settles equal remainders. */
function apportion(sizes: Int32Array, total: number, rowCount: number, random: Random): Int32Array {
  const quotas = sizes.map((size) => Math.floor((size * total) / rowCount));
  const groups = shuffle(sequence(sizes.length), random);
  const shortfalls = Float64Array.from(groups, (group) => quotas[group] * rowCount - sizes[group] * total);
  const left = quotas.reduce((rest, quota) => rest - quota, total);
  for (const group of takeCodes(groups, ascendingOrder(shortfalls).subarray(0, left))) quotas[group]++;
  return quotas;
}

/**
 * Each row's random key is a hash of its number alone, so a sample ignores any sort, and a larger one holds a smaller
 * one's rows.
 */
function drawnRows(rowNumbers: Int32Array, { groupOf, count: groupCount }: Groups, options: Options): Int32Array {
  const { share, count, perGroup, seed } = options;
  const random = randomStream(seed, STREAM);
  const salt = random.below(2 ** 32);
  const lots = new Float64Array(rowNumbers.length);
  for (let row = 0; row < lots.length; row++) lots[row] = murmurMix(murmurMix(rowNumbers[row]) ^ salt);

  const starts = startsOf(groupOf, groupCount);
  const sizes = starts.subarray(1).map((end, group) => end - starts[group]);
  const total = Math.min(lots.length, count ?? Math.max(1, Math.round(share * lots.length)));
  const quotas =
    count && perGroup ? sizes.map((size) => Math.min(size, count)) : apportion(sizes, total, lots.length, random);
  const grouped = numbersByGroup(lots, groupOf, starts);
  const highest = Float64Array.from(quotas, (quota, group) =>
    quota ? selectInPlace(grouped, starts[group], starts[group + 1], starts[group] + quota - 1) : -Infinity,
  );
  return indicesWhere(lots.length, (row) => lots[row] <= highest[groupOf[row]]);
}

export const sample = defineStep({
  options: sampleOptions,
  keywords: 'random stratified subset draw downsample balance',
  describe({ share, count, by, perGroup }) {
    const size = count ? counted(count, 'row') : `${rounded(100 * share)}% of the rows`;
    return `Sample ${size}${by.length ? ` ${count && perGroup ? 'for each' : 'by'} ${named(by)}` : ''}`;
  },
  async apply(table, options, _learned, { work }) {
    const groups = await groupRowsOnPool(columnsNamed(table, options.by), rowCountOf(table), work);
    const rows = drawnRows(table.rowNumbers, groups, options);
    await work.pause();
    return takeRows(table, rows);
  },
  rows: 'subsets',
  selectsBy: ({ by, count, perGroup }) => (count && perGroup ? by : []),
  effect: rowsRemoved,
});
