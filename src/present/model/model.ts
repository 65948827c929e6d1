import type { AnalysisResult, OptionsOf, Part, ResultOf } from '../../analyses/analysis';
import type { model } from '../../analyses/model/model';
import { abridged, rounded } from '../../core/words';
import type { LearnerOptions } from '../../learners/registry';
import { scoreOf } from '../../metrics/catalog';
import { parseFormula } from '../../table/formula/formula';
import { withValues } from '../../validation/grid';
import type { Block, Presenter, Tab } from '../presentation';
import { attachActions } from './attach';
import { presentClusterwise } from './clusterwise';
import { byClassTable, confusionTable, mistakeTables } from './confusion';
import { curveTabs, seriesOfClasses } from './curve-tabs';
import { presentBagged, presentBoosted } from './ensembles';
import { explanationBlocks } from './explanation';
import type { FitPresenter } from './fit';
import { presentLinear } from './linear';
import { presentLogistic } from './logistic';
import { presentPenalized } from './penalized';
import { lowTotal } from './low-total';
import { presentNaiveBayes } from './naive-bayes';
import { presentNetwork } from './network';
import { predictedFigures } from './predicted';
import { headline, scoresByRow, scoresTable, scoreWords, testWords } from './scores';
import { presentTree } from './tree';
import { tuningBlocks, tuningWords } from './tuning';
import { tuningActions } from './tuning-actions';
import { presentVote } from './vote';

/** A learner without an entry shows its scores alone. */
const FIT_PRESENTERS: Partial<Record<LearnerOptions['kind'], FitPresenter<never, never, never>>> = {
  linear: presentLinear,
  logistic: presentLogistic,
  ridge: presentPenalized,
  lasso: presentPenalized,
  'naive-bayes': presentNaiveBayes,
  cart: presentTree,
  id3: presentTree,
  c45: presentTree,
  quest: presentTree,
  bagging: presentBagged,
  forest: presentBagged,
  adaboost: presentBoosted,
  boosting: presentBoosted,
  network: presentNetwork,
  vote: presentVote,
};

type Options = OptionsOf<typeof model>;
type Result = ResultOf<typeof model> & Pick<AnalysisResult, 'postponed'>;

const awaited = ({ postponed }: Result, part: Part) => postponed?.find((other) => other === part);

function presentFit(result: Result, { formula, learner }: Options) {
  const { target, fit, view } = result;
  const { scale } = parseFormula(formula);
  const about = {
    target: scale ? `${scale}(${target})` : target,
    options: (fit.tuning ? withValues(learner, fit.tuning.best) : learner) as never,
    view: view.fit as never,
    awaits: awaited(result, 'diagnostics'),
  };
  return FIT_PRESENTERS[learner.kind]?.(fit as never, about) ?? { summary: [], blocks: [] };
}

function verdict({ classes, train, test }: Result, { validation }: Options): string {
  if (test?.rows === 0) return 'No held-out row could be scored.';
  const names = classes ? (['auc', 'accuracy'] as const) : (['rmse', 'r2'] as const);
  const scores = names
    .filter((name) => scoreOf(test ?? train, name) !== null)
    .map((name) => scoreWords(name, scoreOf(test ?? train, name)))
    .join(' and ');
  if (!scores) return 'Its errors are too large to score.';
  return test
    ? `On ${testWords(validation, test.rows)} it scores ${scores}.`
    : `On the rows it was fitted to it scores ${scores}; hold some out to see how it would do on new ones.`;
}

function allScores({ train, test, fit, spread }: Result): Block {
  const sets = [
    test && {
      title: 'Test',
      explain: 'On rows that the model never saw. These say how well it will predict.',
      scores: test,
    },
    fit.outOfBag && {
      title: 'Out of bag',
      explain: 'Each training row, predicted by the trees that did not see it.',
      scores: fit.outOfBag,
    },
    { title: 'Training', explain: 'On the rows that the model learned from. These flatter it.', scores: train },
  ].filter((set) => set !== undefined);
  const caption =
    fit.smearingFactor === undefined
      ? undefined
      : `Smearing multiplies the reported model’s predictions by ${rounded(fit.smearingFactor)}.`;
  return { ...scoresTable(sets, spread), caption };
}

export const presentModel: Presenter<Options, Result> = (result, options) => {
  const { target, classes = [], positive = '', train, test, errorsBy, bestCutoff, view } = result;
  const { tuning } = result.fit;
  const fit = options.learner.kind === 'clusterwise' ? presentClusterwise(result) : presentFit(result, options);
  const shown = test ?? train;
  const rowsWords = test ? 'held-out rows' : 'training rows';
  const scoring = { ...options, classes, positive, rowsWords };

  const pictures: Block[] = view.points?.total ? predictedFigures(target, rowsWords, [{ points: view.points }]) : [];
  const isClassified = 'confusion' in shown;
  if (isClassified)
    pictures.push(
      ...mistakeTables(classes, shown, view.cells),
      confusionTable(`Confusion on ${rowsWords}`, shown, view.cells, scoring),
    );
  if (isClassified && classes.length > 2) pictures.push(byClassTable(classes, shown));
  const series = !isClassified
    ? []
    : classes.length > 2
      ? seriesOfClasses(classes, view.curves)
      : [{ curve: view.curves[0], scores: shown, bestCutoff }];
  const groups = errorsBy?.map((scores, i) => ({ name: scores.level, scores, rowNumbers: view.groupRows?.[i] }));
  const errors =
    groups && scoresByRow(`Errors on ${rowsWords}`, options.by!, ['rmse', 'mae', 'wmape', 'bias', 'r2'], groups);

  // Side by side, where both are narrow.
  const scores = [...pictures, allScores(result)];
  const isPair = scores.length === 2 && !result.spread;
  const tabs: Tab[] = [
    { title: 'Model', blocks: fit.blocks },
    { title: 'Scores', blocks: isPair ? [{ type: 'row', blocks: scores }] : scores, awaits: awaited(result, 'points') },
    { title: abridged(`By ${options.by}`, 28), blocks: errors ? [errors] : [] },
    ...curveTabs(series, scoring),
    { title: 'Tuning', blocks: tuning ? tuningBlocks(tuning, options.learner, options.validation) : [] },
    {
      title: 'Explain',
      blocks: explanationBlocks(result.explanation, result.positive),
      awaits: awaited(result, 'explanation'),
    },
  ];
  return {
    summary: [...fit.summary, ...(tuning ? [tuningWords(tuning, options.learner)] : []), verdict(result, options)],
    blocks: [
      { ...headline(`On ${rowsWords}`, shown), actions: tuningActions(options.learner, tuning) },
      ...lowTotal(result, options),
      {
        type: 'tabs',
        label: 'The model and its scores',
        tabs: tabs.filter(({ blocks, awaits }) => blocks.length || awaits),
      },
      attachActions(options.id, isClassified),
    ],
  };
};
