import { Problem } from '../../../core/problem';
import { quoted } from '../../../core/words';
import type { Training } from '../../../table/frame';
import type { TrainingSize } from '../training';
import type { Approach } from './boosted';
import type { BoostingOptions } from './options';

const ERRORS = { squared: 'rmse', absolute: 'mae', quantile: 'pinball', poisson: 'deviance', log: 'logLoss' } as const;

function checkCounts({ target }: Training): void {
  if (target.type === 'category' || target.values.every((value) => value >= 0)) return;
  throw new Problem(`Poisson loss is for counts, but ${quoted(target.name)} has values below 0. Choose another loss.`);
}

/** By input, the way that the score may move. For two classes that is the log odds of the second. */
function directionsIn({ inputs, target }: Training, { increasing = [], decreasing = [], positive }: BoostingOptions) {
  const named = [...increasing, ...decreasing];
  if (named.length === 0) return undefined;
  if (target.type === 'category' && target.levels.length > 2) {
    throw new Problem(
      `${quoted(target.name)} has more than two classes, so it cannot rise or fall with ${quoted(named[0])}. Empty “Rises with” and “Falls with”.`,
    );
  }
  const twice = increasing.find((name) => decreasing.includes(name));
  if (twice !== undefined)
    throw new Problem(`The prediction cannot both rise and fall with ${quoted(twice)}. Choose one of them.`);
  const lacking = named.find((name) => !inputs.some((input) => input.name === name && input.type === 'number'));
  if (lacking !== undefined) {
    throw new Problem(
      `${quoted(lacking)} is not a number among the inputs, so the prediction cannot rise or fall with it. Add it to the formula, or take it off that list.`,
    );
  }
  const sign = target.type === 'category' && positive === target.levels[0] ? -1 : 1;
  return inputs.map(({ name }) => (increasing.includes(name) ? sign : decreasing.includes(name) ? -sign : 0));
}

/** The options, with those left out settled by the size of the table. */
export function approachOf(size: TrainingSize, chosen: BoostingOptions, training?: Training): Approach {
  const { rows, classes } = size;
  const { quantile, rowShare, columnShare, levelSmoothing, earlyStopping, stoppingShare, patience } = chosen;
  const loss = classes > 0 ? 'log' : chosen.loss;
  if (training && loss === 'poisson') checkCounts(training);
  // A leaf needs several rows beyond its quantile to find it.
  const usualLeaf = Math.round(5 / (loss === 'quantile' ? Math.min(quantile, 1 - quantile) : 0.5));
  return {
    method: {
      name: 'gradient',
      loss,
      quantile,
      isNewton: loss === 'poisson' || (loss === 'log' && chosen.splits === 'newton'),
      minLeaf: chosen.minLeaf ?? Math.min(usualLeaf, Math.ceil(rows / 20)),
      leafPenalty: chosen.leafPenalty,
      rowShare,
      columnShare,
      levelSmoothing,
      randomCuts: chosen.cuts === 'random',
      directions: training && directionsIn(training, chosen),
    },
    trees: chosen.trees ?? 1000,
    maxDepth: chosen.maxDepth,
    learningRate: chosen.learningRate,
    findsTrees: chosen.trees === undefined && !earlyStopping,
    error: ERRORS[loss],
    quantile: loss === 'quantile' ? quantile : undefined,
    stopping: earlyStopping ? { share: stoppingShare, patience } : undefined,
  };
}
