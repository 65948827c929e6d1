import { counted, whole } from '../../../core/words';
import { runOne } from '../../../core/work';
import { defineLearner } from '../../learner';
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
import type { StopReason } from './booster';
import { boost, type Schedule } from './rounds';

interface BoostOptions {
  trees: number;
  maxDepth: number;
  learningRate: number;
  earlyStopping?: boolean;
  seed: number;
}

type Approach = Omit<Schedule, 'trees' | 'seed'>;

function growingCost(
  { rows, inputs, classes }: TrainingSize,
  { trees, maxDepth }: BoostOptions,
  { method }: Approach,
): number {
  const isGradient = method.name === 'gradient';
  const perRound = isGradient && classes > 2 ? classes : 1;
  // Gini trees for several classes inherit no histograms.
  const perRead = !isGradient && classes > 2 ? 2 : 0.4;
  const nodes = Math.min(2 ** maxDepth, rows / 4);
  return trees * perRound * (5e4 + nodes * inputs * 500 + rows * (30 + maxDepth * (6 + inputs * perRead)));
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

/** A learner of trees grown one after another. `approachFor` says how. */
export const boostedLearner = <Options extends BoostOptions, Input>(
  declared: Declared<Options, Input>,
  approachFor: (size: TrainingSize, chosen: Options) => Approach,
) =>
  defineLearner({
    ...declared,
    ...ENSEMBLE_TRAITS,
    oneWorker: () => true,
    // Early stopping picks its own number of trees.
    nested: { option: ({ earlyStopping }) => (earlyStopping ? undefined : 'trees'), first: firstRounds },
    cost: (size, chosen) => binningCost(size.rows, size.inputs) + growingCost(size, chosen, approachFor(size, chosen)),

    async fit(training, chosen, { work, viewed = false }) {
      const { trees: planned, maxDepth, learningRate, seed } = chosen;
      const size = trainingSizeOf(training);
      const approach = approachFor(size, chosen);
      const cost = growingCost(size, chosen, approach);
      const { binning, binnedData, treeWork } = await binTrainingData(training, cost, work);
      const settings = { trees: planned, maxDepth, learningRate, seed, classWeights: training.classWeights, viewed };
      const boosted = await runOne(treeWork, boost, { ...binnedData, ...approach, ...settings }, cost);
      const { rule, trees, dropped, kept, grown, ending, rowsAside, fitted, view } = boosted;

      const model: Ensemble = { binning, rule, trees, dropped };
      const summary = {
        rows: size.rows,
        trees: kept,
        earlyStopping: rowsAside === undefined ? undefined : { rows: rowsAside, grown, stopped: ending === 'stalled' },
        importance: importanceShares(training, boosted.importance),
      };
      return { model, summary, fitted, view, notes: endingNotes(ending, kept, planned, size.classes) };
    },

    predict: predictByRows,
  });
