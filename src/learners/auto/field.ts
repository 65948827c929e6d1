import { isProblem } from '../../core/problem';
import { mapLimited, type Snapshot, type Work } from '../../core/work';
import { takeNumbers } from '../../numeric/indices';
import { orNull } from '../../numeric/summary';
import { takeFrame, takeTraining, type Training, type Variable } from '../../table/frame';
import type { MemberLearners, MemberOptions } from '../combined/members';
import type { FitContext, InnerFold } from '../learner';
import type { Prediction } from '../prediction';
import { errorOf } from '../trees/curve';
import { targetValuesOf } from '../trees/target';
import { blended } from './blend';
import type { Entrant } from './portfolio';

const CANDIDATES_AT_ONCE = 4;

/** How a candidate fared. With neither `error` nor `failure`, it has not finished. */
export interface Outcome {
  name: string;
  kind: string;
  /** On the inner folds. */
  error?: number;
  failure?: string;
  isRunning?: boolean;
}

export interface Field {
  metric: 'rmse' | 'logLoss';
  folds: number;
  /** The rows that the folds tested. */
  testedRows: number;
  candidates: Outcome[];
}

export interface FieldSnapshot extends Field, Snapshot {
  kind: 'field';
}

interface Contest {
  members: MemberLearners;
  entrants: Entrant[];
  folds: InnerFold[];
  target: Variable;
  read(reads: Entrant['reads']): Promise<Training>;
  recall: FitContext['recall'];
}

const joined = (parts: Float64Array[]) => Float64Array.from(parts.flatMap((part) => [...part]));

/** A candidate's out-of-fold predictions, and its options for a fit to all the rows. */
async function crossValidate({ members, folds, read }: Contest, entrant: Entrant, work: Work) {
  const { trial, final } = entrant;
  const learner = members.learnerFor(trial);
  const training = await read(entrant.reads);
  const parts = learner.crossValidate ? [] : work.split(folds.map(() => 1));
  const { options, predictions } = (await learner.crossValidate?.(training, trial, folds, work)) ?? {
    options: final,
    predictions: await mapLimited(folds, folds.length, async ({ kept, aside }, at) => {
      const [fitting, predicting] = parts[at].split([4, 1]);
      const { model } = await learner.fit(takeTraining(training, kept), trial, { work: fitting, reported: false });
      return learner.predict(model, takeFrame(training, aside), predicting);
    }),
  };
  return { final: options, prediction: predictions[0].map((_, k) => joined(predictions.map((fold) => fold[k]))) };
}

/** Tests every candidate on the same folds, and shows the field as it fills in. The first is the one to fall back on. */
export async function tryField(contest: Contest, work: Work) {
  const { entrants, folds, target, recall } = contest;
  const values = targetValuesOf(target);
  const actual = joined(folds.map(({ aside }) => takeNumbers(values, aside)));
  const classCount = target.type === 'number' ? 0 : target.levels.length;
  const metric = classCount ? 'logLoss' : 'rmse';
  const candidates = entrants.map(({ name, trial }): Outcome => ({ name, kind: trial.kind }));
  const field: Field = { metric, folds: folds.length, testedRows: actual.length, candidates };
  function report(at: number, news: Partial<Outcome>) {
    candidates[at] = { name: candidates[at].name, kind: candidates[at].kind, ...news };
    work.show((): FieldSnapshot => ({ kind: 'field', ...field }));
  }

  const parts = work.unwatched().split(entrants.map(({ cost }) => cost));
  const tried = await mapLimited(folds.length ? entrants : [], CANDIDATES_AT_ONCE, async (entrant, at) => {
    report(at, { isRunning: true });
    const compute = (part: Work) => crossValidate(contest, entrant, part);
    try {
      const result = await (recall?.([entrant.trial, entrant.reads, folds.length], parts[at], compute) ??
        compute(parts[at]));
      const error = orNull(errorOf({ error: metric }, blended([result.prediction], [1], classCount), actual));
      const isSound = error !== null && result.prediction.every((column) => column.every(Number.isFinite));
      report(at, isSound ? { error } : { failure: 'Its predictions are too large to score.' });
      return isSound ? [{ ...entrant, ...result }] : [];
    } catch (error) {
      if (!isProblem(error)) throw error;
      report(at, { failure: error.message });
      return [];
    } finally {
      parts[at].onProgress(1);
    }
  });
  const tested: (Entrant & { final: MemberOptions; prediction: Prediction })[] = tried.flat();
  return { field, actual, tested: tested.length ? tested : [{ ...entrants[0], prediction: [] }] };
}
