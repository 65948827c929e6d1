import { keyed } from '../../../core/records';
import { quotedList } from '../../../core/words';
import { boxPlot } from '../../../numeric/box';
import { partition } from '../../../numeric/groups';
import { takeNumbers } from '../../../numeric/indices';
import { anova, tukeyHsd, welchAnova } from '../../../numeric/inference/anova';
import { kruskalWallis, rankSumTest } from '../../../numeric/inference/rank-tests';
import { oneSampleT, welchT, type SampleMoments } from '../../../numeric/inference/t-tests';
import { ascendingOrder } from '../../../numeric/sort';
import { extent, moments, orNull } from '../../../numeric/summary';
import { MOST_POINTS } from '../../../numeric/thin';
import type { Grouping } from '../../grouping';

const MOST_PAIRED_GROUPS = 20;

function testTwo([first, second]: SampleMoments[]) {
  const test = welchT(first, second);
  return { test: test && { kind: 'welch' as const, ...test }, welchAnova: null, tukey: [], notes: [] };
}

function testSeveral(samples: SampleMoments[], names: string[]) {
  const test = anova(samples);
  const welch = welchAnova(samples);
  const isFew = samples.length <= MOST_PAIRED_GROUPS;
  const [least, greatest] = extent(samples.map(({ sd }) => sd));
  const notes: string[] = [];
  if (test && !isFew)
    notes.push(`Pairs are compared for up to ${MOST_PAIRED_GROUPS} groups. Merge or filter levels to see them.`);
  if (test && greatest > 2 * least) {
    notes.push(
      `One group’s SD is over twice another’s, but ANOVA and Tukey’s intervals assume equal spreads.${welch ? ' Welch’s ANOVA does not.' : ''}`,
    );
  }
  const pairs = test && isFew ? tukeyHsd(samples, test) : [];
  return {
    test: test && { kind: 'anova' as const, ...test },
    welchAnova: welch,
    tukey: pairs.map(({ earlier, later, ...pair }) => ({ group: names[later], minus: names[earlier], ...pair })),
    notes,
  };
}

/** `values` has no gaps and runs alongside the grouping's members. `rowAt` gives the row number of an index into it. */
export function* compareNumbers(values: Float64Array, { groups, members }: Grouping, rowAt: (index: number) => number) {
  const names = groups.map(({ name }) => name);
  const parts = partition(members, groups.length);
  const described = parts.map((part) => {
    const own = takeNumbers(values, part);
    const order = ascendingOrder(own);
    const mostOutliers = Math.min(200, MOST_POINTS / groups.length);
    return {
      ...moments(own),
      plot: boxPlot(takeNumbers(own, order), (rank) => rowAt(part[order[rank]]), mostOutliers),
    };
  });
  yield 0.6;
  const { notes, ...tests } = groups.length === 2 ? testTwo(described) : testSeveral(described, names);
  const single = names.filter((_, i) => parts[i].length === 1);
  yield 0.7;
  return {
    type: 'number' as const,
    groups: keyed(names, (_, i) => {
      const { count, mean, sd, plot } = described[i];
      const { low = null, high = null } = oneSampleT(described[i], 0) ?? {};
      const { q1, median, q3 } = plot.box;
      return { rows: count, mean: orNull(mean), sd: orNull(sd), low, high, q1, median, q3 };
    }),
    ...tests,
    rankTest: groups.length === 2 ? rankSumTest(values, parts[0]) : kruskalWallis(values, parts),
    notes: [
      ...(single.length ? [`With a single row, there is no spread to measure in ${quotedList(single)}.`] : []),
      ...notes,
    ],
    view: { groups: groups.map((group, i) => ({ ...group, ...described[i].plot })) },
  };
}
