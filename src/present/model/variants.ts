import type { ResultOf } from '../../analyses/analysis';
import type { compare } from '../../analyses/model/compare';
import type { Standing } from '../../analyses/model/standings';
import { rounded } from '../../core/words';
import { bestFirst, metricOf, scoreOf, type MetricName, type Scores } from '../../metrics/catalog';
import { columnHeading } from '../explore/wording';
import type { Mark, Panel } from '../figure';
import type { Block, TableRow } from '../presentation';
import { detail } from './detail';
import { rangeAround } from './predicted';
import { leadingMetrics, metricAxis, metricColumn, scoreDatum, TIME_COLUMN } from './scores';

type Result = ResultOf<typeof compare>;

const splitName = (testShare: number) => `${rounded(100 - 100 * testShare, 3)}/${rounded(100 * testShare, 3)}`;

/** The models down and the splits across, and then each split in full. */
export function splitBlocks({ splits, ranking, metric, learners, view }: Result): Block[] {
  if (!splits) return [];
  const { test: sample } = learners[ranking[0]] as Standing;
  const metrics: MetricName[] = [
    ...new Set([metric, ...leadingMetrics(sample), ...('rmse' in sample ? ['adjustedR2' as const] : [])]),
  ];
  const datum = (split: (typeof splits)[number], name: string, which: MetricName) => {
    const { test, error } = split.learners[name];
    return test ? scoreDatum(test, which) : { reason: error };
  };
  const details = splits.flatMap((split, at) => {
    const scoreFor = (name: string) => scoreOf(split.learners[name].test ?? {}, metric);
    return ranking
      .toSorted((a, b) => bestFirst(metric)(scoreFor(a), scoreFor(b)))
      .map((name, place): TableRow => ({
        cells: [
          splitName(split.testShare),
          name,
          ...metrics.map((which) => datum(split, name, which)),
          view[name]!.splitSeconds[at],
        ],
        tone: place ? undefined : 'strong',
      }));
  });
  return [
    {
      type: 'table',
      title: `${metricOf(metric).title} at each split`,
      caption: 'Training rows to test rows, drawn at random. Each split has other test rows, so compare down a column.',
      columns: [columnHeading('Model'), ...splits.map(({ testShare }) => metricColumn(metric, splitName(testShare)))],
      rows: ranking.map((name) => ({ cells: [name, ...splits.map((split) => datum(split, name, metric))] })),
    },
    {
      type: 'table',
      title: 'Each split, best first',
      columns: [
        columnHeading('Split'),
        columnHeading('Model'),
        ...metrics.map((which, at) => ({ ...metricColumn(which), isDetail: at >= 3 })),
        detail(TIME_COLUMN),
      ],
      rows: details,
    },
  ];
}

/** `names` are the models to draw. */
export function learningCurveBlocks({ learningCurve, learners, metric }: Result, names: string[]): Block[] {
  if (!learningCurve) return [];
  const entered = Object.keys(learners);
  const steps = [...learningCurve, { trainShare: 1, learners }];
  const scoresOf = (name: string, part: 'train' | 'test') =>
    steps.map((step) => scoreOf((step.learners[name] as Partial<Record<typeof part, Scores>>)[part] ?? {}, metric));
  const drawn = names
    .flatMap((name) => [...scoresOf(name, 'train'), ...scoresOf(name, 'test')])
    .filter((score) => score !== null);
  if (drawn.length === 0) return [];
  const panelOf = (title: string, part: 'train' | 'test'): Panel => ({
    title,
    x: { title: 'Share of the training rows', format: 'percent', range: [0, 1.04] },
    y: { ...metricAxis(metric), range: rangeAround([drawn]) },
    marks: names.map((name): Mark => ({
      type: 'line',
      name,
      colour: entered.indexOf(name),
      dotted: true,
      x: steps.map(({ trainShare }) => trainShare),
      y: scoresOf(name, part),
    })),
  });
  return [
    {
      type: 'figure',
      title: 'Learning curve',
      caption:
        'The test rows stay the same. A held-out line that is still improving at the right says that more rows would help.',
      panels: [panelOf('On held-out rows', 'test'), panelOf('On its training rows', 'train')],
      across: 2,
    },
  ];
}
