import { tex, type Guide } from '../../core/guide';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { counted, whole } from '../../core/words';
import { runOne } from '../../core/work';
import { indicesWhere } from '../../numeric/indices';
import { drawAscending, randomStream } from '../../numeric/random';
import { padded } from '../../numeric/tiles';
import { isGap, takeColumn } from '../../table/column';
import { designOf } from '../../table/design';
import { takeFrame } from '../../table/frame';
import { defineLearner, type FitContext } from '../learner';
import { constantNotes } from '../notes';
import { networkOptions, type NetworkOptions } from './options';
import { predictNetwork } from './predict';
import { networkSettingsFor } from './settings';
import { parameterCount, rowCost, scoresFor, networkShapeOf } from './shape';
import { train, type Job } from './train';
import { diverged, stuckNote } from './convergence';

const MOST_TEST_ROWS = 5000;

function cost({ rows, width, classes }: { rows: number; width: number; classes: number }, options: NetworkOptions) {
  const sizes = [width, ...options.hidden, scoresFor(classes)];
  const stepping = Math.ceil(rows / options.batchSize) * (500 + networkShapeOf(sizes).length);
  return 20 * rows * width + options.epochs * (3 * rows * rowCost(sizes) + stepping);
}

/** The test rows that have a target, or a sample of them that is quick to score after every epoch. */
function rowsToWatch({ frame, target }: ReturnType<NonNullable<FitContext['tested']>>): Job['test'] {
  const known = indicesWhere(frame.rowCount, (row) => !isGap(target, row));
  const rows = drawAscending(known, randomStream(0), MOST_TEST_ROWS);
  const sampled = rows.length < known.length ? rows.length : undefined;
  return { frame: takeFrame(frame, rows), target: takeColumn(target, rows), sampled };
}

const guide: Guide = {
  does: 'It passes the standardized inputs through layers of units. Each unit takes a weighted sum of the layer before, and bends it. The weights are learned in small steps down the slope of the loss, a batch of rows at a time.',
  formula: [
    tex`h_l = g(W_l \, h_{l-1} + b_l)`,
    tex`\min_{W, b} \; L + \lambda_1 \sum |w| + \frac{\lambda_2}{2} \sum w^2`,
  ],
  where: tex`$h_0$ holds the inputs, and the activation $g$ is by default $\max(0, z)$. The last layer gives the number, or log odds. $L$ is half the mean squared error of the standardized target, or the mean log loss.`,
  use: 'With many rows, and smooth effects that bend and interact.',
  avoid: 'On small tables, or where you must explain each input. Ensembles of trees often do as well with less tuning.',
  read: 'Watch the loss by epoch. If the test line turns up, it has begun to learn noise: stop early or raise the penalty. Single weights mean little, so use the Explain tab.',
  sources: [
    'Rumelhart, Hinton and Williams (1986). Learning representations by back-propagating errors.',
    'Kingma and Ba (2015). Adam: a method for stochastic optimization.',
  ],
};

/** A multilayer perceptron, trained by backpropagation on random batches. */
export const network = defineLearner({
  keywords: 'MLP multilayer perceptron',
  guide,
  options: networkOptions,
  targets: ['number', 'category'],
  oneWorker: () => true,
  space: () => ({
    hidden: [[8], [32], [32, 32], [64, 64]],
    activation: ['relu', 'tanh'],
    learningRate: [0.0003, 0.001, 0.003],
    l2: [0.0003, 0.003, 0.01, 0.03],
  }),
  takesGaps: false,
  takesDesign: true,
  takesClassWeights: true,
  cost,

  async fit(training, chosen, { work, reported, viewed, tested }) {
    const { rowCount: rows, target } = training;
    const options = networkSettingsFor(chosen, training);
    const design = designOf(training).filter(({ term }) => term >= 0);
    if (rows * padded(design.length) > LIMITS.networkCells) {
      throw new Problem(
        `${counted(rows, 'row')} of ${counted(design.length, 'input')} are more than the ${whole(LIMITS.networkCells)} values that a network can hold. Use fewer rows or inputs, or merge rare levels.`,
      );
    }
    const size = { rows, width: design.length, classes: target.type === 'number' ? 0 : target.levels.length };
    const job = { training, design, options, reported, test: tested && rowsToWatch(tested()) };
    const trained = await runOne(work, train, job, cost(size, options));
    if (trained.divergedBy !== undefined) throw diverged(options, trained.divergedBy);
    const { model, fitted, epochs, rowsAside, isStuck, view } = trained;

    const used = new Set(model.encoding.inputs.map(({ column }) => column.name));
    const constant = design.map(({ name }) => name).filter((name) => !used.has(name));
    const notes = isStuck && used.size > 0 ? [stuckNote(options)] : [];
    notes.push(...constantNotes(constant));
    const summary = {
      rows,
      layers: model.sizes,
      parameters: parameterCount(model.sizes),
      learningRate: options.learningRate,
      l2: options.l2,
      epochs: epochs.kept,
      earlyStopping: options.earlyStopping
        ? { rows: rowsAside, run: epochs.run, stopped: epochs.run - epochs.kept >= options.patience }
        : undefined,
    };
    return { model, summary, fitted, notes, view: viewed ? view : undefined };
  },

  predict: predictNetwork,
});
