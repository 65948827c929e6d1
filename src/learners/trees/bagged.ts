import type { Work } from '../../core/work';
import { takeNumbers } from '../../numeric/indices';
import { log } from '../../numeric/portable';
import type { Training } from '../../table/frame';
import { defineLearner } from '../learner';
import { growBag } from './bag';
import { binningCost } from './binned';
import type { Aggregation } from './combiner';
import { emptyCurve, errorByTrees, errorOf, extend, rowsForCurve, type ErrorMeasure } from './curve';
import { firstRounds, type Ensemble } from './ensemble';
import {
  ENSEMBLE_TRAITS,
  importanceShares,
  binTrainingData,
  trainingSizeOf,
  type Declared,
  type TrainingSize,
} from './training';
import type { BagOptions } from './options';
import { predictByTrees } from './predict';
import type { MeanPrediction } from './averaging';
import { targetValuesOf, classesIn, type TreeTarget } from './target';

/** The options, with Breiman's defaults for those that depend on the data. */
const limitsFor = ({ classes }: TrainingSize, { maxDepth, minSplit, minLeaf }: BagOptions) => ({
  maxDepth: maxDepth ?? 1e9,
  minSplit: minSplit ?? (classes > 0 ? 2 : 5),
  minLeaf,
});

/** Each level of a tree reads each row once for each input tried, and a few times more. */
function growingCost(size: TrainingSize, chosen: BagOptions, columnsPerSplit: number): number {
  const { maxDepth, minSplit, minLeaf } = limitsFor(size, chosen);
  const leaves = Math.max(2, size.rows / Math.max(minSplit / 2, minLeaf));
  const fullDepth = (1.1 * log(leaves)) / Math.LN2;
  const depth = Math.min(maxDepth, fullDepth);
  // The small nodes near the leaves cost the most for each row.
  const perRead = (0.6 + (3 * depth * depth) / (fullDepth * fullDepth)) * (size.classes > 2 ? 1.5 : 1);
  const permuting = chosen.importance === 'permutation' ? 2 * size.inputs : 0;
  return chosen.trees * (5e4 + size.rows * depth * ((columnsPerSplit + 4) * perRead + permuting));
}

/** Each class's weight as a share of the heaviest that has rows. */
function chancesOf(target: TreeTarget, classWeights: readonly number[]): number[] {
  const heaviest = Math.max(...classesIn(target).map((code) => classWeights[code]));
  return classWeights.map((weight) => weight / heaviest);
}

const measureOf = ({ classWeights }: Training, rule: Aggregation): ErrorMeasure => ({
  error: rule.classCount ? 'wrong' : 'rmse',
  classWeights,
});

/** Draws the out-of-bag error as the trees arrive. */
function outOfBagView(training: Training, rule: Aggregation, planned: number, work: Work) {
  const { target, rowCount } = training;
  const errorMeasure = measureOf(training, rule);
  const rows = rowsForCurve(rowCount, rule, planned);
  const actual = takeNumbers(targetValuesOf(target), rows);
  const curve = emptyCurve('outOfBag', rows.length, rowCount);
  const view = errorByTrees(errorMeasure, planned, [curve]);
  const onTree = (grown: number, outOfBag: MeanPrediction) => {
    extend(curve, grown, grown === planned, () => errorOf(errorMeasure, outOfBag.prediction(rows), actual));
    work.show(() => view);
  };
  return { view, onTree };
}

/** A learner of trees on bootstrap samples, or with `randomCuts` on all rows. `columnsFor` says how many inputs are drawn for each split. */
export const baggedLearner = <Options extends BagOptions, Input>(
  declared: Declared<Options, Input>,
  columnsFor: (size: TrainingSize, chosen: Options) => number,
  { randomCuts = false } = {},
) =>
  defineLearner({
    ...declared,
    ...ENSEMBLE_TRAITS,
    takesClassWeights: !randomCuts,
    nested: { option: () => 'trees', first: firstRounds },
    cost: (size, chosen) => binningCost(size.rows, size.inputs) + growingCost(size, chosen, columnsFor(size, chosen)),

    async fit(training, chosen, { work, reported, viewed }) {
      const size = trainingSizeOf(training);
      const columnsPerSplit = columnsFor(size, chosen);
      const cost = growingCost(size, chosen, columnsPerSplit);
      const { binning, binnedData, treeWork } = await binTrainingData(training, cost, work);
      const { classCount, origin } = binnedData.target;
      const voting = (classCount > 0 && chosen.voting) || 'probability';
      const bag = {
        ...binnedData,
        ...limitsFor(size, chosen),
        columnsPerSplit,
        randomCuts,
        votes: voting !== 'probability',
        weighsByAccuracy: voting === 'accuracy',
        chances: training.classWeights && chancesOf(binnedData.target, training.classWeights),
        seed: chosen.seed,
        reported,
        permutes: chosen.importance === 'permutation',
      };
      const rule: Aggregation = { kind: 'mean', classCount, origin };
      const drawing = viewed && !randomCuts ? outOfBagView(training, rule, chosen.trees, work) : undefined;
      const grown = await growBag(bag, { count: chosen.trees, cost }, treeWork, drawing?.onTree);
      const { trees, importance, ...predictions } = grown;

      const view = viewed ? (drawing?.view ?? errorByTrees(measureOf(training, rule), chosen.trees, [])) : undefined;
      const model: Ensemble = { binning, rule, trees };
      const summary = {
        rows: size.rows,
        trees: trees.length,
        columnsPerSplit,
        importance: importanceShares(training, importance),
      };
      return { model, summary, ...predictions, view };
    },

    predict: predictByTrees,
  });
