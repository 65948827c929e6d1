import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import { withLearnerChanged, type compare, type Entry, type Standing } from '../../analyses/model/compare';
import { bestFirst, metricOf, scoreOf } from '../../metrics/catalog';
import type { Block, Presenter, TableBlock, TableRow } from '../presentation';
import { confusionTable } from './confusion';
import { curveTabs } from './curve-tabs';
import { predictedFigure } from './predicted';
import {
  leadingMetrics,
  metricColumn,
  scoreDatum,
  scoresTable,
  scoreWords,
  SPREAD_EXPLAINED,
  spreadDatum,
  testWords,
} from './scores';
import { tuningBlocks } from './tuning';

type Options = OptionsOf<typeof compare>;
type Result = ResultOf<typeof compare>;

function rankingTable(result: Result, hasBaseline: boolean): TableBlock {
  const { metric, ranking, learners, baseline, view } = result;
  const leader = learners[ranking[0]] as Standing;
  const others = leadingMetrics(leader.test).filter((name) => name !== metric);
  const hasSpread = leader.spread?.metrics[metric] !== undefined;
  const row = (name: string, { test, train, spread }: Standing, seconds: number | null): TableRow => ({
    cells: [
      name,
      scoreDatum(test, metric),
      ...(hasSpread ? [spreadDatum(spread!, metric, 'sd')] : []),
      ...others.map((other) => scoreDatum(test, other)),
      scoreDatum(train, metric),
      seconds,
    ],
  });
  const rows = ranking.map((name, place) => ({
    ...row(`${place + 1}. ${name}`, learners[name] as Standing, view[name]!.seconds),
    tone: place === 0 ? ('strong' as const) : undefined,
  }));
  const unranked =
    hasBaseline || 'error' in baseline ? [] : [{ ...row('Baseline', baseline, null), tone: 'faint' as const }];
  return {
    type: 'table',
    title: 'Ranking',
    columns: [
      { title: 'Model', format: 'text' },
      metricColumn(metric),
      ...(hasSpread ? [{ ...metricColumn(metric, '± SD'), explain: SPREAD_EXPLAINED }] : []),
      ...others.map((name) => metricColumn(name)),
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
  const rows = testWords(options.validation, (learners[best] as Standing).test.rows);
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
  const { target, classes = [], positive = '', ranking, learners } = result;
  const entered = Object.keys(learners);
  const all = ranking.map((name) => ({ name, ...(learners[name] as Standing), view: result.view[name]! }));
  const models = all.filter(({ name }) => options.learners[name].kind !== 'baseline');
  const rowsWords = 'held-out rows';
  const scoring = { ...options, classes, positive, rowsWords };

  const plotted = models.flatMap(({ name, view: { points } }) => (points?.total ? [{ name, points }] : []));
  // A model keeps its colour when the ranking changes.
  const series = models.flatMap(({ name, test, bestCutoff, view: { curves } }) => {
    const curve = curves[classes.length > 2 ? classes.indexOf(positive) : 0];
    return 'confusion' in test ? [{ name, colour: entered.indexOf(name), curve, scores: test, bestCutoff }] : [];
  });
  const confusions = models.flatMap(({ name, test, view }) =>
    'confusion' in test ? [confusionTable(`Confusion: ${name}`, test, view.cells, scoring)] : [],
  );
  const sets = all.map(({ name, test }) => ({
    title: name,
    explain: 'On the same held-out rows as the others.',
    scores: test,
  }));
  const tabs: { title: string; blocks: Block[] }[] = [
    { title: 'Predicted', blocks: plotted.length ? [predictedFigure(target, rowsWords, plotted)] : [] },
    ...curveTabs(series, scoring),
    { title: 'Confusion', blocks: confusions.length ? [{ type: 'row', blocks: confusions }] : [] },
    { title: 'All scores', blocks: [scoresTable(sets)] },
    {
      title: 'Tuning',
      blocks: all.flatMap(({ name, tuning }) =>
        tuning ? tuningBlocks(tuning, options.learners[name], options.validation, name) : [],
      ),
    },
  ];
  const actions = Object.entries(learners).flatMap(([name, entry]) =>
    'error' in entry && entry.remedy
      ? [{ ...entry.remedy, options: withLearnerChanged(options, name, entry.remedy.options) }]
      : [],
  );
  return {
    summary: verdict(result, options),
    blocks: [
      ...(actions.length > 0 ? [{ type: 'actions' as const, actions }] : []),
      rankingTable(result, models.length < all.length),
      { type: 'tabs', label: 'The models side by side', tabs: tabs.filter(({ blocks }) => blocks.length) },
    ],
  };
};
