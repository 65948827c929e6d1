import { keyed } from '../core/options';
import { log } from '../numeric/portable';
import { mean, orNull } from '../numeric/summary';
import { areaUnderRoc, rankByScore } from './ranking';

const LEAST_PROBABILITY = 1e-15;

/** How probabilities become classes. With two classes, a row is `positive` above `cutoff`; otherwise the likeliest wins. */
export interface Decision {
  classes: readonly string[];
  positive: number;
  cutoff: number;
}

export function decide(probabilities: readonly Float64Array[], { positive, cutoff }: Decision): Int32Array {
  const decided = new Int32Array(probabilities[0].length);
  for (let row = 0; row < decided.length; row++) {
    if (probabilities.length === 2) decided[row] = probabilities[positive][row] > cutoff ? positive : 1 - positive;
    else
      for (let k = 1; k < probabilities.length; k++)
        if (probabilities[k][row] > probabilities[decided[row]][row]) decided[row] = k;
  }
  return decided;
}

/** Scores for predicted classes. With more than two, `auc` is the mean over each class against the rest. */
export function scoreClasses(actual: Int32Array, probabilities: readonly Float64Array[], decision: Decision) {
  const { classes, positive } = decision;
  const rows = actual.length;
  const decided = decide(probabilities, decision);
  const counts = classes.map(() => new Int32Array(classes.length));
  let loss = 0;
  for (let row = 0; row < rows; row++) {
    counts[actual[row]][decided[row]]++;
    loss -= log(Math.max(probabilities[actual[row]][row], LEAST_PROBABILITY));
  }
  const ranked = classes.length === 2 ? [positive] : [...classes.keys()];
  return {
    rows,
    accuracy: orNull(counts.reduce((sum, predicted, k) => sum + predicted[k], 0) / rows),
    confusion: keyed(classes, (_, k) => keyed(classes, (__, predicted) => counts[k][predicted])),
    logLoss: orNull(loss / rows),
    auc: orNull(mean(Float64Array.from(ranked, (k) => areaUnderRoc(rankByScore(probabilities[k], actual, k))))),
  };
}

export type ClassScores = ReturnType<typeof scoreClasses>;
