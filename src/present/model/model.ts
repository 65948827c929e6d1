import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { model } from '../../analyses/model/model';
import type { LearnerOptions } from '../../learners/registry';
import { metricsFor, scoreOf, type MetricName } from '../../metrics/catalog';
import { parseFormula } from '../../table/formula/formula';
import type { Block, Presenter } from '../presentation';
import type { FitPresenter } from './fit';
import { presentForest } from './forest';
import { presentLinear } from './linear';
import { presentLogistic } from './logistic';
import { presentPenalized } from './penalized';
import { presentNaiveBayes } from './naive-bayes';
import { predictedFigure } from './predicted';
import { confusionTable, scoresTable, scoreWords, testWords } from './scores';

/** A learner without an entry shows its scores alone. */
const FIT_PRESENTERS: Partial<Record<LearnerOptions['kind'], FitPresenter<never, never, never>>> = {
  linear: presentLinear,
  logistic: presentLogistic,
  ridge: presentPenalized,
  lasso: presentPenalized,
  'naive-bayes': presentNaiveBayes,
  forest: presentForest,
};

export const presentModel: Presenter<OptionsOf<typeof model>, ResultOf<typeof model>> = (result, options) => {
  const { target, classes, train, test, view } = result;
  const { scale } = parseFormula(options.formula);
  const about = {
    target: scale ? `${scale}(${target})` : target,
    options: options.learner as never,
    view: view.fit as never,
  };
  const fit = FIT_PRESENTERS[options.learner.kind]?.(result.fit as never, about) ?? { summary: [], blocks: [] };

  const shown = test ?? train;
  const rowsWords = test ? 'held-out rows' : 'training rows';
  const [first, second] = (classes ? ['auc', 'accuracy'] : ['rmse', 'r2']).map((name) =>
    scoreWords(name as MetricName, scoreOf(shown, name as MetricName)),
  );
  const verdict = test
    ? `On ${testWords(options.validation, test.rows)} it scores ${first} and ${second}.`
    : `On the rows it was fitted to it scores ${first} and ${second}; hold some out to see how it would do on new ones.`;

  const sets = [
    test && {
      title: 'Test',
      explain: 'On rows that the model never saw. These say how well it will predict.',
      scores: test,
    },
    result.fit.outOfBag && {
      title: 'Out of bag',
      explain: 'Each training row, predicted by the trees that did not see it.',
      scores: result.fit.outOfBag,
    },
    { title: 'Training', explain: 'On the rows that the model learned from. These flatter it.', scores: train },
  ].filter((set) => set !== undefined);
  const picture: Block[] = [];
  if (view.points) picture.push(predictedFigure(target, rowsWords, [{ points: view.points }]));
  if (classes && 'confusion' in shown) picture.push(confusionTable(`Confusion on ${rowsWords}`, classes, shown));

  return {
    summary: [...fit.summary, verdict],
    blocks: [
      ...fit.blocks,
      { type: 'row', blocks: [...picture, scoresTable(metricsFor(classes ? 'category' : 'number'), sets)] },
    ],
  };
};
