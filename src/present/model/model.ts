import type { AnalysisResult, OptionsOf, ResultOf } from '../../analyses/analysis';
import type { Part } from '../../analyses/context';
import type { model } from '../../analyses/model/model';
import { abridged, rounded } from '../../core/words';
import { scoreOf } from '../../metrics/catalog';
import { withValues } from '../../validation/grid';
import type { Block, Presenter, Tab } from '../presentation';
import { attachActions } from './attach';
import { withCalibration } from './calibration';
import { classCurveTabs } from './class-curves';
import { presentClusterwise } from './clusterwise';
import { byClassTable, confusionTable, mistakeTables } from './confusion';
import { curveTabs } from './curve-tabs';
import { explanationBlocks } from './explanation';
import { besideFit, decisionIn, remark } from './final';
import { fittedTarget, presentFit } from './fits';
import { intervalBlocks } from './intervals';
import { retransformationBias } from './retransformation-bias';
import { predictedFigures } from './predicted';
import { groupMetrics, headline, scoresByRow, scoresTable, scoreWords, testWords } from './scores';
import { reasonBlocks } from './reasons';
import { dateSplitOffer, positiveWords } from './target';
import { tuningBlocks, tuningWords } from './tuning';
import { tuningActions } from './tuning-actions';

type Options = OptionsOf<typeof model>;
type Result = ResultOf<typeof model> & Pick<AnalysisResult, 'postponed'>;

const awaited = ({ postponed }: Result, part: Part) => postponed?.find((other) => other === part);

/** The reported fit, which says whether it is the final model, and that model's own tab if it is not. */
function presentFits(result: Result, options: Options) {
  const { target, fit, view } = result;
  const { formula, learner } = options;
  const decision = decisionIn(result, options);
  const subject = { target, formula, learner, decision, final: view.final, awaits: awaited(result, 'final') };
  const { lead, written, tabs } = besideFit(
    subject,
    { fit, view: view.fit, smearingFactor: fit.smearingFactor },
    view.isFinal,
  );
  const { summary, blocks } =
    learner.kind === 'clusterwise'
      ? presentClusterwise(result)
      : presentFit(fit, {
          target: fittedTarget(target, formula),
          options: fit.tuning ? withValues(learner, fit.tuning.best) : learner,
          view: view.fit,
          awaits: awaited(result, 'diagnostics'),
          decision,
          written,
        });
  return { summary, tabs: [{ title: 'Model', blocks: blocks.length ? [lead, ...blocks] : [] }, ...tabs] };
}

const EXPLAINS_TESTED = remark('This explains the model that was tested, fitted on the training rows alone.');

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
  const fit = presentFits(result, options);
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
  const groups = errorsBy?.map((scores, i) => ({ name: scores.level, scores, rowNumbers: view.groupRows?.[i] }));
  const errors = groups && scoresByRow(`Errors on ${rowsWords}`, options.by!, groupMetrics(shown), groups);

  const reasons =
    result.explanation && view.reasons
      ? [
          ...(view.isFinal ? [] : [EXPLAINS_TESTED]),
          ...reasonBlocks(result.explanation, view.reasons, classes.length > 2),
        ]
      : [];

  // Side by side, where both are narrow.
  const scores = [...pictures, allScores(result)];
  const isPair = scores.length === 2 && !result.spread;
  const tabs: Tab[] = [
    ...fit.tabs,
    { title: 'Scores', blocks: isPair ? [{ type: 'row', blocks: scores }] : scores, awaits: awaited(result, 'points') },
    ...(result.intervals
      ? [
          {
            title: 'Intervals',
            blocks: intervalBlocks(target, result.intervals, view.points, options),
            awaits: awaited(result, 'points'),
          },
        ]
      : []),
    { title: abridged(`By ${options.by}`, 28), blocks: errors ? [errors] : [] },
    ...(classes.length > 2 && isClassified
      ? classCurveTabs(view.curves, scoring)
      : curveTabs(isClassified ? [{ curve: view.curves[0], scores: shown, bestCutoff }] : [], scoring)
    ).map((tab) => withCalibration(tab, options.learner, Boolean(test))),
    { title: 'Tuning', blocks: tuning ? tuningBlocks(tuning, options.learner, options.validation) : [] },
    {
      title: 'Explain',
      blocks: [
        ...(result.explanation && !view.isFinal ? [EXPLAINS_TESTED] : []),
        ...explanationBlocks(result.explanation, result.positive),
      ],
      awaits: awaited(result, 'explanation'),
    },
    { title: 'Reasons', blocks: reasons, awaits: awaited(result, 'explanation') },
  ];
  return {
    summary: [
      ...fit.summary,
      ...(tuning ? [tuningWords(tuning, options.learner)] : []),
      verdict(result, options),
      ...positiveWords(result),
    ],
    blocks: [
      ...dateSplitOffer(result.dateSplit, options),
      { ...headline(`On ${rowsWords}`, shown), actions: tuningActions(options.learner, tuning) },
      ...retransformationBias(result, options),
      {
        type: 'tabs',
        label: 'The model and its scores',
        tabs: tabs.filter(({ blocks, awaits }) => blocks.length || awaits),
      },
      attachActions(options.id, isClassified),
    ],
  };
};
