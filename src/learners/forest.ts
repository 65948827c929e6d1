import * as z from 'zod';
import { choiceOption, keyed, seedOption } from '../core/options';
import { log } from '../numeric/portable';
import { orNull } from '../numeric/summary';
import { defineLearner } from './learner';
import { growBag } from './trees/bag';
import { binFrame, binningCost, learnBinning } from './trees/binned';
import { checkClasses } from './trees/limits';
import { predictMean, type Ensemble } from './trees/predict';
import { targetOf } from './trees/target';

const count = (least: number, most = 1_000_000) => z.int().min(least).max(most);

const options = z
  .strictObject({
    kind: z.literal('forest'),
    trees: count(1, 10_000)
      .default(100)
      .meta({ title: 'Trees', description: 'More trees give steadier predictions and take longer.' }),
    columnsPerSplit: count(1).optional().meta({
      title: 'Columns per split',
      description: 'How many inputs are drawn for each split. By default a third, or the square root for classes.',
      placeholder: 'Automatic',
    }),
    maxDepth: count(1, 1000).optional().meta({
      title: 'Greatest depth',
      description: 'The most splits between the root and a leaf.',
      placeholder: 'No limit',
    }),
    minSplit: count(2).optional().meta({
      title: 'Fewest rows to split',
      description: 'A node with fewer rows becomes a leaf. By default 5, or 2 for classes.',
      placeholder: 'Automatic',
      advanced: true,
    }),
    minLeaf: count(1)
      .default(1)
      .meta({ title: 'Fewest rows in a leaf', description: 'Larger leaves smooth over a noisy target.' }),
    importance: choiceOption(
      'Importance',
      { impurity: 'Fall in impurity', permutation: 'Permutation' },
      { description: 'Permutation takes longer, but does not favour inputs with many values.', advanced: true },
    ).default('impurity'),
    seed: seedOption,
  })
  .meta({ title: 'Random forest', description: 'The mean of many trees, each grown on a random sample of the rows.' });

type Options = z.output<typeof options>;
type Size = { rows: number; inputs: number; classes: number };

/** The options, with Breiman's defaults for those that depend on the data. */
function limitsFor({ inputs, classes }: Size, { columnsPerSplit, maxDepth, minSplit, minLeaf }: Options) {
  const usual = Math.max(1, Math.floor(classes > 0 ? Math.sqrt(inputs) : inputs / 3));
  return {
    columnsPerSplit: Math.min(inputs, columnsPerSplit ?? usual),
    maxDepth: maxDepth ?? 1e9,
    minSplit: minSplit ?? (classes > 0 ? 2 : 5),
    minLeaf,
  };
}

/** Each level of a tree reads each row once for each input tried, and a few times more. */
function growingCost(size: Size, chosen: Options): number {
  const { columnsPerSplit, maxDepth, minSplit, minLeaf } = limitsFor(size, chosen);
  const leaves = Math.max(2, size.rows / Math.max(minSplit / 2, minLeaf));
  const fullDepth = (1.1 * log(leaves)) / Math.LN2;
  const depth = Math.min(maxDepth, fullDepth);
  // The small nodes near the leaves cost the most for each row.
  const perRead = (0.6 + (3 * depth * depth) / (fullDepth * fullDepth)) * (size.classes > 2 ? 1.5 : 1);
  const permuting = chosen.importance === 'permutation' ? 2 * size.inputs : 0;
  return chosen.trees * (5e4 + size.rows * depth * ((columnsPerSplit + 4) * perRead + permuting));
}

/** Shares of 1. An input whose shuffling happened to help gets none, and all are null where none mattered. */
function sharesOf(importance: Float64Array): (number | null)[] {
  const useful = Array.from(importance, (value) => Math.max(0, value));
  const total = useful.reduce((sum, value) => sum + value, 0);
  return useful.map((value) => orNull(value / total));
}

/** Breiman's (2001) random forest, on inputs binned into bytes. */
export const forest = defineLearner({
  options,
  targets: ['number', 'category'],
  takesGaps: true,
  cost: (size, chosen) => binningCost(size.rows, size.inputs) + growingCost(size, chosen),

  async fit(training, chosen, { work, reported }) {
    const { inputs, rowCount } = training;
    const target = targetOf(training.target);
    checkClasses(rowCount, target.classCount);
    const size = { rows: rowCount, inputs: inputs.length, classes: target.classCount };
    const limits = limitsFor(size, chosen);
    const [preparing, growing] = [binningCost(rowCount, inputs.length), growingCost(size, chosen)];
    const [edgeWork, byteWork, treeWork] = work.split([0.8 * preparing, 0.2 * preparing, growing]);

    const binning = await learnBinning(training, edgeWork);
    const bag = {
      ...limits,
      binned: await binFrame(training, binning, byteWork),
      binCounts: inputs.map((input, at) => (input.type === 'category' ? input.levels.length : binning[at].length + 1)),
      target,
      seed: chosen.seed,
      reported,
      permutes: chosen.importance === 'permutation',
    };
    const { trees, importance, ...predictions } = await growBag(bag, chosen.trees, growing, treeWork);

    const model: Ensemble = { binning, outcome: { classCount: target.classCount, origin: target.origin }, trees };
    const shares = sharesOf(importance);
    const summary = {
      rows: rowCount,
      trees: trees.length,
      columnsPerSplit: limits.columnsPerSplit,
      importance: keyed(
        inputs.map(({ name }) => name),
        (_, at) => shares[at],
      ),
    };
    return { model, summary, ...predictions };
  },

  predict: predictMean,
});
