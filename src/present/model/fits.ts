import type { OfKind } from '../../core/kinds';
import type { SummaryOf } from '../../learners/learner';
import type { LearnerKind, LearnerOf, LearnerOptions } from '../../learners/registry';
import { parseFormula } from '../../table/formula/formula';
import type { Presentation } from '../presentation';
import { presentAuto } from './auto';
import { presentClusterModels } from './clusterwise';
import { presentDiscriminant } from './discriminant';
import { presentBagged, presentBoosted } from './ensembles';
import type { AboutFit, FitPresenter } from './fit';
import { presentLinear } from './linear';
import { presentLogistic } from './logistic';
import { presentNaiveBayes } from './naive-bayes';
import { presentNetwork } from './network';
import { presentPenalized } from './penalized';
import { presentSvm } from './svm';
import { presentTree } from './tree';
import { presentVote } from './vote';

/** For a learner with no tables or pictures of its own. */
const scoresAlone = (): Presentation => ({ summary: [], blocks: [] });

const FIT_PRESENTERS: {
  [Kind in LearnerKind]: FitPresenter<SummaryOf<LearnerOf<Kind>>, OfKind<LearnerOptions, Kind>, never>;
} = {
  baseline: scoresAlone,
  knn: scoresAlone,
  linear: presentLinear,
  logistic: presentLogistic,
  ridge: presentPenalized,
  lasso: presentPenalized,
  'elastic-net': presentPenalized,
  discriminant: presentDiscriminant,
  'naive-bayes': presentNaiveBayes,
  cart: presentTree,
  id3: presentTree,
  c45: presentTree,
  quest: presentTree,
  bagging: presentBagged,
  forest: presentBagged,
  'extra-trees': presentBagged,
  svm: presentSvm,
  adaboost: presentBoosted,
  boosting: presentBoosted,
  network: presentNetwork,
  auto: presentAuto,
  vote: presentVote,
  clusterwise: presentClusterModels,
};

/** The formula's left side: "log(price)". */
export function fittedTarget(target: string, formula: string): string {
  const { scale } = parseFormula(formula);
  return scale ? `${scale}(${target})` : target;
}

export const presentFit = (fit: unknown, about: AboutFit<LearnerOptions, unknown>) =>
  FIT_PRESENTERS[about.options.kind](fit as never, about as AboutFit<never, never>);
