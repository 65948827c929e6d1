import { learnerFor, type LearnerOptions } from '../../learners/registry';
import { USUAL_TUNE } from '../../learners/shared-options';
import { asOptions } from '../../validation/grid';
import type { ValidationOptions } from '../../validation/options';
import type { Tuning, TuningSnapshot } from '../../validation/tune';
import type { Action, Presenter } from '../presentation';
import { scoreWords } from './scores';
import { isPartial, trialsWords, tuningBlocks } from './tuning';

// Starting, stopping and resuming a search.

/** The changes that tune a learner in the usual way, unless it is tuned or has nothing to tune. */
export const usualTuning = (learner: LearnerOptions) =>
  learner.tune || !learnerFor(learner).space ? undefined : { tune: USUAL_TUNE };

export const STOP = 'Stop and keep the best';

/** The changes that end a search where it now stands. Every fold then makes as many trials, so nothing leaks. */
export const stopping = ({ tune }: LearnerOptions, tuning?: Tuning) =>
  tune && tuning && isPartial(tuning) ? { tune: { ...tune, stopAfter: tuning.trials.length } } : undefined;

/** The changes that let a stopped search go on. */
export const resuming = ({ tune }: LearnerOptions, tuning?: Tuning) =>
  tuning && isPartial(tuning) ? { tune: { ...tune, stopAfter: undefined } } : undefined;

/** The changes that let `auto` try the candidates that it was stopped before. */
export const widening = (learner: LearnerOptions) =>
  learner.kind === 'auto' && learner.only ? { only: undefined } : undefined;

/** The learner with the winning trial's options as its own, and no more tuning. */
export const keepingWinner = <Options extends LearnerOptions>(learner: Options, tuning?: Tuning) =>
  tuning && { ...learner, ...asOptions(tuning.best), tune: undefined };

const offer = (label: string, learner: LearnerOptions, changes?: object): Action[] =>
  changes ? [{ label, options: { learner: { ...learner, ...changes } } }] : [];

/** For a single model. */
export const tuningActions = (learner: LearnerOptions, tuning?: Tuning) => [
  ...offer('Tune this model', learner, usualTuning(learner)),
  ...offer('Go on tuning', learner, resuming(learner, tuning)),
  ...offer('Try the other candidates', learner, widening(learner)),
  ...offer('Keep the options that won', learner, keepingWinner(learner, tuning)),
];

export const presentSearch: Presenter<{ learner: LearnerOptions; validation: ValidationOptions }, TuningSnapshot> = (
  tuning,
  { learner, validation },
) => {
  const actions = offer(STOP, learner, stopping(learner, tuning));
  return {
    summary: [`After ${trialsWords(tuning)}, the best has ${scoreWords(tuning.metric, tuning.score)}.`],
    blocks: [{ type: 'actions', actions }, ...tuningBlocks(tuning, learner, validation)],
  };
};
