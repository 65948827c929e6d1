import type { AnalysisResult, OptionsOf, ResultOf } from '../../analyses/analysis';
import { withLearnerChanged, type compare } from '../../analyses/model/compare';
import type { Standing } from '../../analyses/model/standings';
import { entrantOptions } from '../../learners/registry';
import type { Action, Presenter, Tab } from '../presentation';
import { comparedCurveTabs } from './class-curves';
import { confusionTable } from './confusion';
import { decisionIn, finalTab } from './final';
import { predictedFigures } from './predicted';
import { intervalFigure, rankingTable, verdict } from './ranking';
import { scoresTable } from './scores';
import { dateSplitOffer, positiveWords } from './target';
import { tuningBlocks } from './tuning';
import { keepingWinner, resuming, usualTuning, widening } from './tuning-actions';
import { learningCurveBlocks, splitBlocks } from './variants';

type Options = OptionsOf<typeof compare>;
type Result = ResultOf<typeof compare> & Pick<AnalysisResult, 'postponed'>;

const MOST_OFFERS = 3;
const BLEND = 'Best blend';
/** A confusion table of more needs the whole width. */
const FEW_CLASSES = 3;

/** Remedies, the automatic search, stopped searches to go on with, and a tuned copy of the best few models that have none. */
function actionsFor({ learners, ranking }: Result, options: Options): Action[] {
  const mends = Object.entries(learners).flatMap(([name, entry]) => {
    const resumed = 'test' in entry && resuming(options.learners[name], entry.tuning);
    const remedy = resumed ? { label: `Go on tuning ${name}`, options: resumed } : 'remedy' in entry && entry.remedy;
    return remedy ? [{ ...remedy, options: withLearnerChanged(options, name, remedy.options) }] : [];
  });
  const widens = ranking.flatMap((name) => {
    const changes = widening(options.learners[name]);
    return changes
      ? [{ label: `Try the other candidates of ${name}`, options: withLearnerChanged(options, name, changes) }]
      : [];
  });
  const isSearched = Object.entries(options.learners).some(([name, { kind }]) => kind === 'auto' || name === BLEND);
  const finds = isSearched
    ? []
    : [
        {
          label: 'Find the best model',
          options: withLearnerChanged(options, BLEND, entrantOptions.parse({ kind: 'auto' })),
        },
      ];
  const tunes = ranking.flatMap((name) => {
    const [learner, copy] = [options.learners[name], `${name} (tuned)`];
    const changes = !Object.hasOwn(learners, copy) && usualTuning(learner);
    return changes
      ? [{ label: `Tune ${name}`, options: withLearnerChanged(options, copy, { ...learner, ...changes }) }]
      : [];
  });
  const keeps = ranking.flatMap((name) => {
    const kept = keepingWinner(options.learners[name], (learners[name] as Standing).tuning);
    const label = `Keep the options that won for ${name}`;
    return kept ? [{ label, options: { learners: { ...options.learners, [name]: kept } } }] : [];
  });
  return [...mends, ...finds, ...widens, ...keeps, ...tunes.slice(0, MOST_OFFERS)];
}

function winnerTab(result: Result, options: Options, name: string): Tab {
  const learner = options.learners[name];
  const subject = {
    target: result.target,
    formula: learner.formula ?? options.formula,
    learner,
    decision: decisionIn(result, options),
    final: result.view[name]?.final,
    awaits: result.postponed?.find((part) => part === 'final'),
  };
  return finalTab(subject, name);
}

export const presentCompare: Presenter<Options, Result> = (result, options) => {
  const { target, classes = [], positive = '', ranking, learners } = result;
  const entered = Object.keys(learners);
  const all = ranking.map((name) => ({ name, ...(learners[name] as Standing), view: result.view[name]! }));
  const models = all.filter(({ name }) => options.learners[name].kind !== 'baseline');
  const drawn = models.map(({ name }) => name);
  const rowsWords = 'held-out rows';
  const scoring = { ...options, classes, positive, rowsWords };

  const plotted = models.flatMap(({ name, view: { points } }) => (points?.total ? [{ name, points }] : []));
  // A model keeps its colour when the ranking changes.
  const series = models.flatMap(({ name, test, bestCutoff, view: { curves } }) =>
    'confusion' in test ? [{ name, colour: entered.indexOf(name), curves, scores: test, bestCutoff }] : [],
  );
  const confusions = models.flatMap(({ name, test, view }, at) =>
    'confusion' in test
      ? [{ ...confusionTable(`Confusion: ${name}`, test, view.cells, scoring), ...(at > 0 && { caption: undefined }) }]
      : [],
  );
  const sets = all.map(({ name, test }) => ({
    title: name,
    explain: 'On the same held-out rows as the others.',
    scores: test,
  }));
  const tabs: Tab[] = [
    {
      title: 'Predicted',
      blocks: plotted.length ? [{ type: 'row', blocks: predictedFigures(target, rowsWords, plotted) }] : [],
    },
    ...comparedCurveTabs(series, scoring),
    {
      title: 'Confusion',
      blocks: confusions.length && classes.length <= FEW_CLASSES ? [{ type: 'row', blocks: confusions }] : confusions,
    },
    { title: 'All scores', blocks: [...intervalFigure(result, drawn), scoresTable(sets)] },
    { title: 'Splits', blocks: splitBlocks(result) },
    { title: 'Learning curve', blocks: learningCurveBlocks(result, drawn) },
    {
      title: 'Tuning',
      blocks: all.flatMap(({ name, tuning }) =>
        tuning ? tuningBlocks(tuning, options.learners[name], options.validation, name) : [],
      ),
    },
    ...ranking.slice(0, 1).map((name) => winnerTab(result, options, name)),
  ];
  const actions = actionsFor(result, options);
  return {
    summary: [...verdict(result, options), ...positiveWords(result)],
    blocks: [
      ...dateSplitOffer(result.dateSplit, options),
      rankingTable(result, options, models.length < all.length),
      ...(actions.length > 0 ? [{ type: 'actions' as const, actions }] : []),
      {
        type: 'tabs',
        label: 'The models side by side',
        tabs: tabs.filter(({ blocks, awaits }) => blocks.length || awaits),
      },
    ],
  };
};
