import { counted, whole } from '../../../core/words';
import { runOne, type Work } from '../../../core/work';
import { pow } from '../../../numeric/portable';
import { sumOf } from '../../../numeric/vectors';
import type { Training } from '../../../table/frame';
import { foldsForSelfTest, foldsToTest, INNER_FOLDS } from '../../inner-folds';
import { defineLearner, type InnerFold } from '../../learner';
import { binningCost } from '../binned';
import { firstRounds, type Ensemble } from '../ensemble';
import {
  ENSEMBLE_TRAITS,
  importanceShares,
  binTrainingData,
  trainingSizeOf,
  type Declared,
  type TrainingSize,
} from '../training';
import { predictByRows } from '../predict';
import type { BoostingData, StopReason } from './booster';
import { rehearse, USUAL_ROUNDS } from './rehearsal';
import { boost, type Schedule } from './rounds';

interface BoostOptions {
  trees?: number;
  earlyStopping?: boolean;
  seed: number;
}

/** The settings in force. */
export interface Approach extends Omit<Schedule, 'seed'> {
  maxDepth: number;
  learningRate: number;
  /** `trees` is only the most, and inner folds find the number. */
  findsTrees?: boolean;
}

const TESTING = { folds: INNER_FOLDS, rows: 2500 };
/** The folds learn at so many times the rate, and so need as many times fewer trees. */
const HASTE = 2.5;
/** More rows bear more trees, by this power. */
const TREES_BY_ROWS = 0.6;

export function growingCost({ rows, inputs, classes }: TrainingSize, { method, maxDepth }: Approach, trees: number) {
  const isGradient = method.name === 'gradient';
  const perRound = isGradient && classes > 2 ? classes : 1;
  // Gini trees for several classes inherit no histograms.
  const perRead = !isGradient && classes > 2 ? 2 : 0.4;
  const nodes = Math.min(2 ** maxDepth, rows / 4);
  const tried = isGradient ? method.columnShare * inputs : inputs;
  return trees * perRound * (5e4 + nodes * tried * 500 + rows * (30 + maxDepth * (6 + inputs * perRead)));
}

/** For finding the number of trees on so many folds, and for growing them. */
function costsOf(size: TrainingSize, approach: Approach, folds = foldsToTest(size.rows, TESTING)) {
  const { trees, findsTrees } = approach;
  if (!findsTrees) return [0, growingCost(size, approach, trees)];
  const rounds = Math.min(USUAL_ROUNDS, trees / HASTE);
  return [0.8 * folds * rounds, HASTE * rounds].map((count) => growingCost(size, approach, count));
}

/** The number of trees that suits the folds best, and their predictions with it. */
async function treesByFolds(job: BoostingData & Approach & Schedule, folds: InnerFold[], cost: number, work: Work) {
  const learningRate = Math.min(1, HASTE * job.learningRate);
  const haste = learningRate / job.learningRate;
  const found = await runOne(
    work,
    rehearse,
    { ...job, learningRate, trees: Math.ceil(job.trees / haste), folds },
    cost,
  );
  const moreRows = job.binned.rowCount / folds.at(-1)!.kept.length;
  return { ...found, trees: Math.min(job.trees, Math.round(found.rounds * haste * pow(moreRows, TREES_BY_ROWS))) };
}

function endingNotes(
  ending: StopReason | 'stalled' | undefined,
  kept: number,
  planned: number,
  classes: number,
): string[] {
  if (ending === undefined || ending === 'stalled' || kept === planned) return [];
  const ended = `Boosting ended after ${whole(kept)} of ${counted(planned, 'tree')}`;
  if (ending === 'perfect') return [`${ended}, because the last made no error on the training rows.`];
  if (ending === 'drifted')
    return [
      `${ended}, because further trees chased outliers, and raised the error even on the training rows. A lower rate may go further.`,
    ];
  const reason = classes ? 'did no better than chance' : 'had a mean loss of a half or more';
  return [`${ended}, because a tree ${reason} on the reweighted rows. Deeper trees or a lower rate may go further.`];
}

/** A learner of trees grown one after another. `approachFor` says how, and is given the rows only to fit them. */
export const boostedLearner = <Options extends BoostOptions, Input>(
  declared: Declared<Options, Input>,
  approachFor: (size: TrainingSize, chosen: Options, training?: Training) => Approach,
) => {
  async function prepare(training: Training, chosen: Options, work: Work, foldCount?: number) {
    const size = trainingSizeOf(training);
    const approach = { ...approachFor(size, chosen, training), ...(foldCount && { findsTrees: true }) };
    const costs = costsOf(size, approach, foldCount);
    const { binning, binnedData, treeWork } = await binTrainingData(training, sumOf(costs), work);
    const job = { ...binnedData, ...approach, seed: chosen.seed, classWeights: training.classWeights };
    return { size, binning, job, costs, treeWork };
  }
  return defineLearner({
    ...declared,
    ...ENSEMBLE_TRAITS,
    oneWorker: () => true,
    // Early stopping and inner folds pick their own number of trees.
    nested: {
      option: ({ earlyStopping, trees }) => (earlyStopping || trees === undefined ? undefined : 'trees'),
      first: firstRounds,
    },
    cost: (size, chosen) => binningCost(size.rows, size.inputs) + sumOf(costsOf(size, approachFor(size, chosen))),

    async crossValidate(training, chosen, folds, work) {
      const { job, costs, treeWork } = await prepare(training, chosen, work, folds.length);
      const { trees, predictions } = await treesByFolds(job, folds, costs[0], treeWork);
      return { options: { ...chosen, trees }, predictions };
    },

    async fit(training, chosen, context) {
      const { work, viewed = false } = context;
      const { size, binning, job, costs, treeWork } = await prepare(training, chosen, work);
      const [searching, growing] = treeWork.split(costs);
      const folds = job.findsTrees ? await foldsForSelfTest(training, context, TESTING, job.seed) : [];
      const found = folds.length ? await treesByFolds(job, folds, costs[0], searching.unwatched()) : undefined;
      // A single row has no folds, and needs no trees.
      const planned = found?.trees ?? (job.findsTrees ? 1 : job.trees);
      const boosted = await runOne(growing, boost, { ...job, trees: planned, viewed }, growingCost(size, job, planned));
      const { rule, trees, dropped, kept, grown, ending, rowsAside, fitted, view } = boosted;

      const model: Ensemble = { binning, rule, trees, dropped };
      const summary = {
        rows: size.rows,
        trees: kept,
        earlyStopping: rowsAside === undefined ? undefined : { rows: rowsAside, grown, stopped: ending === 'stalled' },
        innerFolds: found && { folds: folds.length, rows: found.tested, stopped: found.isStalled },
        importance: importanceShares(training, boosted.importance),
      };
      return { model, summary, fitted, view, notes: endingNotes(ending, kept, planned, size.classes) };
    },

    predict: predictByRows,
  });
};
