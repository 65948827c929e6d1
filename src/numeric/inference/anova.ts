import { fUpperTail } from '../distributions';
import { square } from '../portable';
import { sumBy } from '../summary';
import { studentizedRangeCriticalValue, studentizedRangeUpperTail } from './studentized-range';
import { isRealSpread, squaresWithin, type SampleMoments } from './t-tests';

/** The weighted sum of squares of the means round their weighted mean. */
function squaresBetween(samples: readonly SampleMoments[], weightOf: (sample: SampleMoments) => number): number {
  const offset = ({ mean }: SampleMoments) => mean - samples[0].mean;
  const centre = sumBy(samples, (sample) => weightOf(sample) * offset(sample)) / sumBy(samples, weightOf);
  return sumBy(samples, (sample) => weightOf(sample) * square(offset(sample) - centre));
}

/** The F statistic of equal means. Null where nothing varies within the groups. */
export function fStatistic(samples: readonly SampleMoments[]) {
  const df = samples.length - 1;
  const residualDf = sumBy(samples, ({ count }) => count - 1);
  const withinSS = sumBy(samples, squaresWithin);
  if (!isRealSpread(Math.sqrt(withinSS / residualDf), samples)) return null;
  const betweenSS = squaresBetween(samples, ({ count }) => count);
  return { statistic: betweenSS / df / (withinSS / residualDf), df, residualDf, betweenSS, withinSS };
}

/** One-way analysis of variance. Null where nothing varies within the groups. */
export function anova(samples: readonly SampleMoments[]) {
  const ratio = fStatistic(samples);
  if (!ratio) return null;
  const { statistic, df, residualDf, betweenSS, withinSS } = ratio;
  const pValue = fUpperTail(statistic, df, residualDf);
  return { statistic, df, residualDf, pValue, betweenSS, withinSS, etaSquared: betweenSS / (betweenSS + withinSS) };
}

/** Welch's (1951) test of equal means, which lets spreads differ. Null unless every group varies. */
export function welchAnova(samples: readonly SampleMoments[]) {
  if (!samples.every(({ sd }) => isRealSpread(sd, samples))) return null;
  const k = samples.length;
  const weightOf = ({ count, sd }: SampleMoments) => count / (sd * sd);
  const total = sumBy(samples, weightOf);
  const unevenness =
    sumBy(samples, (sample) => square(1 - weightOf(sample) / total) / (sample.count - 1)) / (k * k - 1);
  const statistic = squaresBetween(samples, weightOf) / ((k - 1) * (1 + 2 * (k - 2) * unevenness));
  const residualDf = 1 / (3 * unevenness);
  return { statistic, df: k - 1, residualDf, pValue: fUpperTail(statistic, k - 1, residualDf) };
}

/** Tukey-Kramer 95% intervals for each later mean minus each earlier one, in the order of R's `TukeyHSD`. */
export function tukeyHsd(
  samples: readonly SampleMoments[],
  { withinSS, residualDf }: { withinSS: number; residualDf: number },
) {
  const cutoff = studentizedRangeCriticalValue(0.05, samples.length, residualDf);
  return samples.flatMap((first, earlier) =>
    samples.slice(earlier + 1).map((second, offset) => {
      const estimate = second.mean - first.mean;
      const error = Math.sqrt((withinSS / residualDf / 2) * (1 / first.count + 1 / second.count));
      return {
        earlier,
        later: earlier + 1 + offset,
        estimate,
        low: estimate - cutoff * error,
        high: estimate + cutoff * error,
        pValue: studentizedRangeUpperTail(Math.abs(estimate) / error, samples.length, residualDf),
      };
    }),
  );
}
