import { square } from '../../numeric/portable';
import { orNull } from '../../numeric/summary';
import { plainFit, type Projection } from '../model';
import { ratesOf, SEASON, type Form } from './filter';
import type { Smoothing } from './fit';

const LETTERS = { none: 'N', additive: 'A', damped: 'Ad', multiplicative: 'M' };
const labelOf = ({ error, trend, season }: Form) => `ETS(${LETTERS[error]},${LETTERS[trend]},${LETTERS[season]})`;

/**
 * The variances are those of Hyndman and others (2008), chapter 6. They are exact, except after the first year of a
 * multiplicative season.
 */
export function projectSmoothing(model: Smoothing, horizon: number): Projection {
  const { form, at, unit, filter, parameters, logLikelihood, aicc } = model;
  filter.use(form).value(at);
  const { values, bases, slopes, seasons, level, squares } = filter;
  const { alpha, beta, gamma, phi } = ratesOf(at);
  const [count, period] = [values.length, at.length - SEASON];
  const [relative, scaled] = [form.error === 'multiplicative', form.season === 'multiplicative'];
  const variance = squares / Math.max(1, count - parameters);

  const [mean, standardErrors, echoes, meanSquares] = Array.from({ length: 4 }, () => new Float64Array(horizon));
  for (let step = 0, damping = phi, seasonNoise = 1; step < horizon; step++, damping = phi * (1 + damping)) {
    const season = seasons[count + (step % period)];
    const centre = level + damping * slopes[count] + (scaled ? 0 : season);
    const endsSeason = (step + 1) % period === 0;
    // The square of an error's effect on the value `step + 1` periods later.
    echoes[step] = square(alpha + beta * damping + (endsSeason && !scaled ? gamma : 0));
    let inherited = 0;
    for (let j = 0; j < step; j++) inherited += variance * echoes[j] * (relative ? meanSquares[step - 1 - j] : 1);
    meanSquares[step] = centre * centre + inherited;
    const own = relative ? meanSquares[step] * (variance * seasonNoise + (seasonNoise - 1)) : variance;
    const factor = unit * (scaled ? season : 1);
    mean[step] = factor * centre;
    standardErrors[step] = Math.abs(factor) * Math.sqrt(inherited + own);
    if (endsSeason && scaled) seasonNoise *= 1 + gamma * gamma * variance;
  }

  const rates = {
    alpha,
    ...(form.trend !== 'none' && { beta }),
    ...(form.season !== 'none' && { gamma }),
    ...(form.trend === 'damped' && { phi }),
  };
  const fit = plainFit('ets', labelOf(form), Math.sqrt(variance) * (relative ? 1 : unit), rates);
  return {
    mean,
    standardErrors,
    fitted: bases.map((base, t) => unit * (scaled ? base * seasons[t] : base + seasons[t])),
    fit: { ...fit, logLikelihood, aicc: orNull(aicc) },
  };
}
