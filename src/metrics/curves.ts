import { indicesWhere } from '../numeric/indices';
import { kolmogorovSmirnov, type Ranking } from './ranking';

/** A drawn curve strays from the whole one by less than this share of any axis. */
const GRAIN = 1 / 200;
const CALIBRATION_GROUPS = 10;

/** The steps at which a curve enters or leaves a cell of a fine grid, so that long strides keep both their ends. */
function stepsToDraw(ranking: Ranking): Int32Array {
  const { scores, positives, negatives } = ranking;
  const last = scores.length - 1;
  const [perPositive, perNegative] = [GRAIN * positives[last] || 1, GRAIN * negatives[last] || 1];
  const cellAt = (step: number) =>
    Math.floor(positives[step] / perPositive) +
    Math.floor(negatives[step] / perNegative) -
    Math.floor(scores[step] / GRAIN);
  const isKept = new Uint8Array(last + 1);
  for (let step = 1, before = -Infinity; step <= last; step++) {
    const cell = cellAt(step);
    if (cell !== before) isKept[step - 1] = isKept[step] = 1;
    before = cell;
  }
  isKept[last] = isKept[kolmogorovSmirnov(ranking).step] = 1;
  return indicesWhere(last + 1, (step) => isKept[step]);
}

/** The mean probability and the share of positives in groups of about equal size. Tied rows stay together. */
function calibrationOf({ scores, positives, negatives }: Ranking) {
  const count = positives.at(-1)! + negatives.at(-1)!;
  const groups = Array.from({ length: CALIBRATION_GROUPS }, () => ({ rows: 0, expected: 0, found: 0 }));
  for (let step = 1; step < scores.length; step++) {
    const above = positives[step - 1] + negatives[step - 1];
    const rows = positives[step] + negatives[step] - above;
    const group = groups[Math.floor((CALIBRATION_GROUPS * (above + rows / 2)) / count)];
    group.rows += rows;
    group.expected += rows * scores[step];
    group.found += positives[step] - positives[step - 1];
  }
  const used = groups.filter(({ rows }) => rows > 0).reverse();
  return {
    predicted: used.map(({ rows, expected }) => expected / rows),
    observed: used.map(({ rows, found }) => found / rows),
  };
}

/** A ranking thinned for drawing, with the counts of one of its `repeats`. Every curve follows from it. */
export function rankingCurveOf(ranking: Ranking, repeats: number) {
  const steps = stepsToDraw(ranking);
  return {
    scores: Array.from(steps, (step) => Math.min(1, ranking.scores[step])),
    positives: Array.from(steps, (step) => ranking.positives[step] / repeats),
    negatives: Array.from(steps, (step) => ranking.negatives[step] / repeats),
    calibration: calibrationOf(ranking),
  };
}

export type RankingCurve = ReturnType<typeof rankingCurveOf>;
