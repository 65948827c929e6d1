import { log } from '../../../numeric/portable';
import { lowerQuantile } from '../../../numeric/select';
import { mean } from '../../../numeric/summary';
import type { AdditiveScores, SumRule } from '../sums';
import { classesIn, type TreeTarget } from '../target';

/** What one tree of a round is to learn. With neither `step` nor `curvatures`, a leaf takes its mean slope. */
export interface PseudoResiduals {
  /** Writes the loss's negative gradient for each row, and returns a bound on their size. */
  slopes(into: Float64Array): number;
  /** Writes the loss's second derivative for each row, for Newton's step. */
  curvatures?(into: Float64Array): void;
  /** The step that lowers the loss most in a leaf with these rows. */
  step?(rows: Int32Array): number;
}

/** A loss of Friedman (2001), on some rows. */
export interface BoostingLoss {
  scoring: Pick<SumRule, 'starts' | 'outputs' | 'link'> & { origin?: number };
  /** The share of Newton's step to take, where the trees of a round all move the same probabilities. */
  stepShare?: number;
  /** One for each output, from the scores so far. */
  pseudoResiduals(sums: AdditiveScores): PseudoResiduals[];
}

const squared = ({ values }: TreeTarget): BoostingLoss => ({
  scoring: { starts: [mean(values)], outputs: [0] },
  pseudoResiduals: (sums) => [{ slopes: (into) => sums.residuals(values, into) }],
});

/** Koenker and Bassett's (1978) check loss, doubled, so that at the median it is the absolute error. */
const pinball = ({ values }: TreeTarget, quantile: number): BoostingLoss => ({
  scoring: { starts: [lowerQuantile(values.slice(), quantile)], outputs: [0] },
  pseudoResiduals: ({ scores: [scores] }) => [
    {
      slopes(into) {
        for (let row = 0; row < into.length; row++)
          into[row] = Math.sign(values[row] - scores[row]) + (2 * quantile - 1);
        return 1 + Math.abs(2 * quantile - 1);
      },
      step(rows) {
        const residuals = new Float64Array(rows.length);
        for (let i = 0; i < rows.length; i++) residuals[i] = values[rows[i]] - scores[rows[i]];
        return lowerQuantile(residuals, quantile);
      },
    },
  ],
});

/** The mean of rows that are all zero, which has no logarithm. */
const LEAST_MEAN = 1e-300;

/** Poisson deviance on the log scale. It is divided by the mean count, so that the target's units do not matter. */
function poisson({ values, origin }: TreeTarget): BoostingLoss {
  const usual = Math.max(LEAST_MEAN, origin + mean(values));
  return {
    scoring: { starts: [log(usual)], outputs: [0], link: 'log', origin: 0 },
    pseudoResiduals(sums) {
      const [means] = sums.prediction();
      return [
        {
          slopes(into) {
            let largest = 0;
            for (let row = 0; row < into.length; row++) {
              into[row] = (origin + values[row] - means[row]) / usual;
              largest = Math.max(largest, Math.abs(into[row]));
            }
            return largest;
          },
          curvatures(into) {
            for (let row = 0; row < into.length; row++) into[row] = means[row] / usual;
          },
        },
      ];
    },
  };
}

const classResiduals = (code: number, chances: Float64Array, classes: Float64Array): PseudoResiduals => ({
  slopes(into) {
    for (let row = 0; row < into.length; row++) into[row] = Number(classes[row] === code) - chances[row];
    return 1;
  },
  curvatures(into) {
    for (let row = 0; row < into.length; row++) into[row] = chances[row] * (1 - chances[row]);
  },
});

/** Two classes need one score between them. More have one each, and a class without rows has none. */
function logLoss(target: TreeTarget, weights: Float32Array): BoostingLoss {
  const { values, classCount } = target;
  const totals = new Float64Array(classCount);
  for (let row = 0; row < values.length; row++) totals[values[row]] += weights[row];
  const present = classesIn(target);
  const outputs = present.length > 2 ? present : present.slice(-1);
  return {
    scoring: { starts: Array.from(totals, (total) => log(total / totals[present[0]])), outputs },
    stepShare: present.length > 2 ? 1 - 1 / present.length : 1,
    pseudoResiduals(sums) {
      const chances = sums.prediction();
      return outputs.map((code) => classResiduals(code, chances[code], values));
    },
  };
}

export const LOSSES = {
  squared,
  absolute: (target) => pinball(target, 0.5),
  quantile: (target, _, quantile) => pinball(target, quantile),
  poisson,
  log: logLoss,
} satisfies Record<string, (target: TreeTarget, weights: Float32Array, quantile: number) => BoostingLoss>;
