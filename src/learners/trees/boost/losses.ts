import { log } from '../../../numeric/portable';
import { lowerMedian } from '../../../numeric/select';
import { mean } from '../../../numeric/summary';
import type { AdditiveScores } from '../sums';
import { classesIn, type TreeTarget } from '../target';

/** What one tree of a round is to learn. */
export interface PseudoResiduals {
  /** Writes the loss's negative gradient for each row, and returns a bound on their size. */
  slopes(into: Float64Array): number;
  /** The step for a leaf with these rows, where that is not their mean pseudo-residual. */
  step?(rows: Int32Array): number;
}

/** A loss of Friedman (2001), on some rows. */
export interface BoostingLoss {
  starts: number[];
  outputs: number[];
  /** One for each output, from the scores so far. */
  pseudoResiduals(sums: AdditiveScores): PseudoResiduals[];
}

const squared = ({ values }: TreeTarget): BoostingLoss => ({
  starts: [mean(values)],
  outputs: [0],
  pseudoResiduals: (sums) => [{ slopes: (into) => sums.residuals(values, into) }],
});

const absolute = ({ values }: TreeTarget): BoostingLoss => ({
  starts: [lowerMedian(values.slice())],
  outputs: [0],
  pseudoResiduals: ({ scores: [scores] }) => [
    {
      slopes(into) {
        for (let row = 0; row < into.length; row++) into[row] = Math.sign(values[row] - scores[row]);
        return 1;
      },
      step(rows) {
        const residuals = new Float64Array(rows.length);
        for (let i = 0; i < rows.length; i++) residuals[i] = values[rows[i]] - scores[rows[i]];
        return lowerMedian(residuals);
      },
    },
  ],
});

/** Newton's step for a rare class can be thousands of log odds, far beyond where its parabola holds. */
const LONGEST_STEP = 5;

function classResiduals(
  code: number,
  chances: Float64Array,
  classes: Float64Array,
  weights: Float32Array,
  share: number,
) {
  const slopeAt = (row: number) => Number(classes[row] === code) - chances[row];
  return {
    slopes(into: Float64Array) {
      for (let row = 0; row < into.length; row++) into[row] = slopeAt(row);
      return 1;
    },
    step(rows: Int32Array) {
      let [slope, curvature] = [0, 0];
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i];
        slope += weights[row] * slopeAt(row);
        curvature += weights[row] * chances[row] * (1 - chances[row]);
      }
      return slope && Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, (share * slope) / curvature));
    },
  };
}

/** Two classes need one score between them. More have one each, and a class without rows has none. */
function logLoss(target: TreeTarget, weights: Float32Array): BoostingLoss {
  const { values, classCount } = target;
  const totals = new Float64Array(classCount);
  for (let row = 0; row < values.length; row++) totals[values[row]] += weights[row];
  const present = classesIn(target);
  const outputs = present.length > 2 ? present : present.slice(-1);
  const share = present.length > 2 ? 1 - 1 / present.length : 1;
  return {
    starts: Array.from(totals, (total) => log(total / totals[present[0]])),
    outputs,
    pseudoResiduals(sums) {
      const chances = sums.prediction();
      return outputs.map((code) => classResiduals(code, chances[code], values, weights, share));
    },
  };
}

export const LOSSES = { squared, absolute, log: logLoss };
