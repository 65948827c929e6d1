import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { compare, Entry } from '../../analyses/model/compare';
import { bestFirst, metricOf, scoreOf, type MetricName } from '../../metrics/catalog';
import type { Block, Presenter, TableBlock, TableRow } from '../presentation';
import { predictedFigure } from './predicted';
import { confusionTable, metricColumn, scoreDatum, scoreWords, testWords } from './scores';

type Options = OptionsOf<typeof compare>;
type Result = ResultOf<typeof compare>;
type Scored = Exclude<Entry, { error: string }>;

const USUAL_METRICS: Record<'number' | 'category', MetricName[]> = {
  number: ['rmse', 'mae', 'r2'],
  category: ['auc', 'accuracy', 'logLoss'],
};

function rankingTable(result: Result, hasBaseline: boolean): TableBlock {
  const { metric, ranking, learners, baseline, view } = result;
  const metrics = [...new Set([metric, ...USUAL_METRICS[metricOf(metric).target]])];
  const row = (name: string, { test, train }: Scored, seconds: number | null): TableRow => ({
    cells: [name, ...metrics.map((each) => scoreDatum(test, each)), scoreDatum(train, metric), seconds],
  });
  const rows = ranking.map((name, place) => ({
    ...row(`${place + 1}. ${name}`, learners[name] as Scored, view[name]!.seconds),
    tone: place === 0 ? ('strong' as const) : undefined,
  }));
  const unranked =
    hasBaseline || 'error' in baseline ? [] : [{ ...row('Baseline', baseline, null), tone: 'faint' as const }];
  return {
    type: 'table',
    title: 'Ranking',
    columns: [
      { title: 'Model', format: 'text' },
      ...metrics.map((name) => metricColumn(name)),
      {
        ...metricColumn(metric, `${metricOf(metric).title} in training`),
        explain: 'The same score on the rows that the model learned from. A wide gap means that it memorises them.',
      },
      { title: 'Time', format: 'seconds', explain: 'To fit and predict, over all folds.' },
    ],
    rows: [...rows, ...unranked],
  };
}

function verdict({ metric, ranking, learners, baseline }: Result, options: Options): string[] {
  const scoreFor = (entry: Entry) => ('test' in entry ? scoreOf(entry.test, metric) : null);
  const words = (entry: Entry) => scoreWords(metric, scoreFor(entry));
  const [best, ...rest] = ranking;
  const rows = testWords(options.validation, (learners[best] as Scored).test.rows);
  if (scoreFor(learners[best]) === null)
    return [`${metricOf(metric).title} is undefined on these ${rows}. Rank by another metric.`];
  if (bestFirst(metric)(scoreFor(learners[best]), scoreFor(baseline)) >= 0) {
    return [`No model beats the baseline, which ignores the inputs and has ${words(baseline)} on ${rows}.`];
  }
  const runnerUp = rest.find((name) => options.learners[name].kind !== 'baseline');
  return [
    `${best} ranks best, with ${words(learners[best])} on ${rows}.`,
    `${runnerUp === undefined ? 'The' : `${runnerUp} has ${words(learners[runnerUp])}, and the`} baseline has ${words(baseline)}.`,
  ];
}

export const presentCompare: Presenter<Options, Result> = (result, options) => {
  const { target, classes, ranking, learners, view } = result;
  const models = ranking.filter((name) => options.learners[name].kind !== 'baseline');
  const blocks: Block[] = [rankingTable(result, models.length < ranking.length)];

  const plotted = models.flatMap((name) => (view[name]?.points ? [{ name, points: view[name].points }] : []));
  if (plotted.length) blocks.push(predictedFigure(target, 'held-out rows', plotted));
  const confusions = models.flatMap((name) => {
    const { test } = learners[name] as Scored;
    return classes && 'confusion' in test ? [confusionTable(`Confusion: ${name}`, classes, test)] : [];
  });
  if (confusions.length) blocks.push({ type: 'row', blocks: confusions });
  return { summary: verdict(result, options), blocks };
};
