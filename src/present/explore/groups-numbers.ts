import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { groups } from '../../analyses/explore/groups';
import { percent, quoted, rounded } from '../../core/words';
import { figure, type Intervals } from '../figure';
import { boxFigure, heightFor } from '../figures/boxes';
import type { Block, Presentation, StatsBlock } from '../presentation';
import { groupColourOf } from './points';
import { COHENS_D, exactness, RANK_BISERIAL, testTable, type TestLine } from './tests';
import {
  digitsFor,
  columnHeading,
  HIGH,
  intervalText,
  LEVEL,
  LOW,
  MEAN,
  MEDIAN,
  NO_SPREAD,
  orBecause,
  P_VALUE,
  pText,
  ROWS,
  SD,
  stat,
} from './wording';

type Result = Extract<ResultOf<typeof groups>, { type: 'number' }>;
type Options = OptionsOf<typeof groups>;

const NO_TEST = 'It needs groups of two or more rows, with values that vary within them.';
const DIFFERENCE = columnHeading('Difference', 'number', 'The first group’s mean minus the second’s.');

function summaryOf({ groups, test, welchAnova, view }: Result, { column, by }: Options): string[] {
  const names = view.groups.map(({ name }) => name);
  const byMean = names.map((name) => ({ name, mean: groups[name].mean ?? 0 })).sort((a, b) => a.mean - b.mean);
  const [lowest, highest] = [byMean[0], byMean[byMean.length - 1]];
  const show = ({ name, mean }: typeof lowest) =>
    `${rounded(mean, digitsFor(mean, highest.mean - lowest.mean))} for ${quoted(name)}`;
  const means =
    names.length === 2
      ? `By ${quoted(by)}, the mean of ${quoted(column)} is ${show(highest)} and ${show(lowest)}.`
      : `Across the ${names.length} groups of ${quoted(by)}, the mean of ${quoted(column)} runs from ${show(lowest)} to ${show(highest)}.`;
  if (!test) return [means, 'The groups have too few rows or too little spread for a test of their means.'];
  const isClear = test.pValue < LEVEL;
  if (test.kind === 'welch') {
    const { estimate, low, high } = test;
    const gap = intervalText(estimate < 0 ? { estimate: -estimate, low: -high, high: -low } : test);
    return [
      means,
      `The difference of ${gap} ${isClear ? 'is more than chance readily explains' : 'could be chance'} (Welch’s t, ${pText(test.pValue)}).`,
    ];
  }
  const share = `The groups account for ${percent(test.etaSquared)} of its variance`;
  if (welchAnova && welchAnova.pValue < LEVEL !== isClear) {
    return [
      means,
      `${share}, but the tests disagree: ANOVA gives ${pText(test.pValue)}, and Welch’s ANOVA, which lets spreads differ, ${pText(welchAnova.pValue)}.`,
    ];
  }
  return [
    means,
    `${share}, ${isClear ? 'more than chance readily explains' : 'which could be chance'} (ANOVA, ${pText(test.pValue)}).`,
  ];
}

function meansFigure({ groups, view }: Result, { column, by }: Options) {
  const marks = view.groups.flatMap((group): Intervals[] => {
    const { name } = group;
    const { mean, low, high } = groups[name];
    if (mean === null) return [];
    return [
      {
        type: 'intervals',
        colour: groupColourOf(group),
        names: [name],
        estimates: [mean],
        low: [low ?? mean],
        high: [high ?? mean],
      },
    ];
  });
  const hasBareMean = marks.some(({ low, high }) => low[0] === high[0]);
  return figure(
    'Means',
    { x: { title: `Mean of ${column}`, about: column }, y: { title: by, about: by, scale: 'category' }, marks },
    {
      caption: `Each mean with its own 95% interval.${hasBareMean ? ' A group without spread has none.' : ''}`,
      colouredBy: by,
      height: heightFor(marks.length),
    },
  );
}

function effectSizes({ test, rankTest, view }: Result): StatsBlock {
  const stats: StatsBlock['stats'] = [];
  if (test?.kind === 'welch') {
    stats.push(
      stat(DIFFERENCE, test.estimate),
      stat(LOW, test.low),
      stat(HIGH, test.high),
      stat(COHENS_D, test.cohensD),
    );
  } else if (test) {
    stats.push(
      stat(
        columnHeading('η²', 'percent', 'Eta squared: the share of the variance that lies between the groups.'),
        test.etaSquared,
      ),
      stat(
        columnHeading('SS between', 'number', 'The sum of squares of the groups’ means round the overall mean.'),
        test.betweenSS,
      ),
      stat(
        columnHeading('SS within', 'number', 'The sum of squares of the values round their own group’s mean.'),
        test.withinSS,
      ),
    );
  }
  const isPair = view.groups.length === 2;
  const ofRanks = rankTest?.kind === 'rank-sum' ? rankTest.rankBiserial : rankTest?.epsilonSquared;
  const epsilon = columnHeading(
    'Rank ε²',
    'percent',
    'Epsilon squared: the share of the ranks’ variance that lies between the groups.',
  );
  stats.push(stat(isPair ? RANK_BISERIAL : epsilon, orBecause(ofRanks, NO_SPREAD)));
  const [first, second] = view.groups;
  return { type: 'stats', title: isPair ? `${first.name} against ${second.name}` : 'Size of the effect', stats };
}

function testLines({ test, welchAnova, rankTest, view }: Result): TestLine[] {
  return view.groups.length === 2
    ? [
        { name: 'Welch’s t', test, reason: NO_TEST },
        { name: `Wilcoxon rank-sum W${exactness(rankTest?.kind === 'rank-sum' ? rankTest : null)}`, test: rankTest },
      ]
    : [
        { name: 'ANOVA F', test, reason: NO_TEST },
        { name: 'Welch’s ANOVA F', test: welchAnova, reason: NO_TEST },
        { name: 'Kruskal-Wallis H', test: rankTest },
      ];
}

function pairBlocks({ tukey }: Result, column: string): Block[] {
  if (tukey.length === 0) return [];
  const pairs = tukey.map((pair) => ({ ...pair, name: `${pair.group} − ${pair.minus}` }));
  const drawn = pairs.length > 28 ? pairs.toSorted((a, b) => a.pValue - b.pValue).slice(0, 20) : pairs;
  const intervals: Intervals = {
    type: 'intervals',
    colour: 'accent',
    names: drawn.map(({ name }) => name),
    estimates: drawn.map(({ estimate }) => estimate),
    low: drawn.map(({ low }) => low),
    high: drawn.map(({ high }) => high),
  };
  const which = drawn.length < pairs.length ? ` These are the ${drawn.length} clearest of ${pairs.length} pairs.` : '';
  return [
    figure(
      'Which groups differ',
      {
        x: { title: `Difference in the mean of ${column}`, about: column },
        y: { title: '', scale: 'category' },
        marks: [intervals, { type: 'rule', axis: 'x', at: 0 }],
      },
      {
        caption: `Tukey’s intervals hold together with 95% confidence. One that misses 0 shows a difference.${which}`,
        height: heightFor(drawn.length),
      },
    ),
    {
      type: 'table',
      title: 'Tukey’s comparisons',
      caption: 'Intervals and p-values allow for the number of pairs.',
      columns: [columnHeading('Pair'), DIFFERENCE, LOW, HIGH, P_VALUE],
      rows: pairs.map(({ name, estimate, low, high, pValue }) => ({
        cells: [name, estimate, low, high, pValue],
        tone: pValue < LEVEL ? 'strong' : undefined,
      })),
    },
  ];
}

export function presentMeans(result: Result, options: Options): Presentation {
  const { column, by } = options;
  const boxes = result.view.groups.map((group) => ({ ...group, colour: groupColourOf(group) }));
  return {
    summary: summaryOf(result, options),
    blocks: [
      { type: 'row', blocks: [boxFigure(boxes, { title: column, column }, by), meansFigure(result, options)] },
      {
        type: 'table',
        title: `${column} by ${by}`,
        columns: [columnHeading(by), ROWS, MEAN, LOW, HIGH, SD, MEDIAN],
        rows: boxes.map(({ name, condition }) => {
          const { rows, mean, low, high, sd, median } = result.groups[name];
          const spreads = [low, high, sd].map((value) => orBecause(value, NO_SPREAD));
          return { cells: [name, rows, mean, ...spreads, median], selects: [condition] };
        }),
      },
      testTable(testLines(result), 'All take the rows as independent. The rank test does not assume a normal shape.'),
      effectSizes(result),
      ...pairBlocks(result, column),
    ],
  };
}
