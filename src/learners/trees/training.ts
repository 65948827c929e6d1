import type { Guide } from '../../core/guide';
import type { KindSchema } from '../../core/kinds';
import { keyed } from '../../core/records';
import type { Work } from '../../core/work';
import { orNull } from '../../numeric/summary';
import type { Frame, Training } from '../../table/frame';
import type { Learner } from '../learner';
import { additiveEnsemble } from '../shapley/ensemble';
import { binFrame, binningCost, learnBinning } from './binned';
import { checkClasses } from './limits';
import { treeTargetOf } from './target';
import { withTestCurve } from './test-curve';

/** What every ensemble is as a learner. */
export const ENSEMBLE_TRAITS = {
  targets: ['number', 'category'],
  takesGaps: true,
  takesClassWeights: true,
  viewWithTest: withTestCurve,
  additive: additiveEnsemble,
} as const;

/** What each ensemble says of itself. */
export interface Declared<Options, Input> {
  options: KindSchema<Options, Input>;
  keywords?: string;
  guide: Guide;
  space: Learner<Options>['space'];
}

export type TrainingSize = { rows: number; inputs: number; classes: number };

export const trainingSizeOf = ({ rowCount, inputs, target }: Training): TrainingSize => ({
  rows: rowCount,
  inputs: inputs.length,
  classes: target.type === 'category' ? target.levels.length : 0,
});

/** Bins the training rows. `growingCost` is for the trees, whose part of the work is handed back. */
export async function binTrainingData(training: Training, growingCost: number, work: Work) {
  const { inputs, rowCount } = training;
  const target = treeTargetOf(training.target);
  checkClasses(rowCount, target.classCount);
  const preparing = binningCost(rowCount, inputs.length);
  const [edgeWork, byteWork, treeWork] = work.split([0.8 * preparing, 0.2 * preparing, growingCost]);
  const binning = await learnBinning(training, edgeWork);
  const binnedData = {
    binned: await binFrame(training, binning, byteWork),
    binCounts: inputs.map((input, at) => (input.type === 'category' ? input.levels.length : binning[at].length + 1)),
    target,
  };
  return { binning, binnedData, treeWork };
}

/** Shares of 1. An input whose shuffling happened to help gets none, and all are null where none mattered. */
export function importanceShares({ inputs }: Frame, totals: Float64Array): Record<string, number | null> {
  const useful = totals.map((value) => Math.max(0, value));
  const total = useful.reduce((sum, value) => sum + value, 0);
  return keyed(
    inputs.map(({ name }) => name),
    (_, at) => orNull(useful[at] / total),
  );
}
