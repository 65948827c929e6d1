import { kolmogorovUpperTail } from '../numeric/distributions';
import { log } from '../numeric/portable';
import { mean, orNull } from '../numeric/summary';
import { areaUnderRoc, averagePrecision, decilesOf, kolmogorovSmirnov, type Ranking } from './ranking';

/** Log loss takes no probability as less than this. */
export const LEAST_PROBABILITY = 1e-15;

function twoClassScores(ranking: Ranking, repeats: number) {
  const [positives, negatives] = [ranking.positives.at(-1)! / repeats, ranking.negatives.at(-1)! / repeats];
  const { distance } = kolmogorovSmirnov(ranking);
  return {
    averagePrecision: orNull(averagePrecision(ranking)),
    accuracyRatio: orNull(2 * areaUnderRoc(ranking) - 1),
    ks: orNull(distance),
    ksPValue: orNull(kolmogorovUpperTail(distance * Math.sqrt((positives * negatives) / (positives + negatives)))),
    deciles: decilesOf(ranking),
  };
}

/** Many rows share one logarithm, of the product of their own classes' probabilities. */
function totalLogLoss(actual: Int32Array, probabilities: readonly Float64Array[]): number {
  let loss = 0;
  let product = 1;
  for (let row = 0; row < actual.length; row++) {
    product *= Math.max(probabilities[actual[row]][row], LEAST_PROBABILITY);
    if (product > 1e-200) continue;
    loss -= log(product);
    product = 1;
  }
  return loss - log(product);
}

/**
 * The scores that no cut-off changes. `rankings` holds that of the positive class, or with more than two classes each
 * one's against the rest, whose AUCs are averaged. `priorMiss` sums 1 - the actual class's share in training, which
 * is what WEKA's relative absolute error compares with. The rows are those of `repeats` validations, pooled.
 */
export function scoreProbabilities(
  actual: Int32Array,
  probabilities: readonly Float64Array[],
  rankings: readonly Ranking[],
  priorMiss: number,
  repeats: number,
) {
  const count = actual.length;
  let absolute = 0;
  let squared = 0;
  for (let k = 0; k < probabilities.length; k++) {
    const chances = probabilities[k];
    for (let row = 0; row < count; row++) {
      const miss = Math.abs(Number(actual[row] === k) - chances[row]);
      absolute += miss;
      squared += miss * miss;
    }
  }
  return {
    rows: Math.round(count / repeats),
    auc: orNull(mean(Float64Array.from(rankings, areaUnderRoc))),
    logLoss: orNull(totalLogLoss(actual, probabilities) / count),
    probabilityRmse: orNull(Math.sqrt(squared / count / probabilities.length)),
    probabilityRae: orNull(absolute / (2 * priorMiss)),
    ...(probabilities.length === 2 && twoClassScores(rankings[0], repeats)),
  };
}

export type ProbabilityScores = ReturnType<typeof scoreProbabilities>;
