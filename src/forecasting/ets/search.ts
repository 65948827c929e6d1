import { hasTwoSeasons, isPositive, relabelled, repeated, seasonallyAdjusted } from '../adjust';
import { leastBy } from '../likelihood';
import type { Projection } from '../model';
import { stl } from '../stl';
import type { Form } from './filter';
import { parameterCount, smoother, type Smoothing } from './fit';
import { projectSmoothing } from './project';

/** A longer season has too many first states to estimate. */
export const LONGEST_SEASON = 24;

export const SIMPLE: Form = { error: 'additive', trend: 'none', season: 'none' };

/** The fifteen forms that R's `ets` tries. A multiplicative season with additive errors is unstable. */
const FORMS = (['additive', 'multiplicative'] as const)
  .flatMap((error) =>
    (['none', 'additive', 'multiplicative'] as const).flatMap((season) =>
      (['none', 'additive', 'damped'] as const).map((trend): Form => ({ error, trend, season })),
    ),
  )
  .filter(({ error, season }) => error === 'multiplicative' || season !== 'multiplicative');

/** Every form that the series allows, fitted. */
export function smoothings(values: Float64Array, period: number): Smoothing[] {
  const [positive, seasonal] = [isPositive(values), hasTwoSeasons(values, period) && period <= LONGEST_SEASON];
  const fit = smoother(values, seasonal ? period : 1);
  const allowed = FORMS.filter(
    (form) =>
      (positive || form.error === 'additive') &&
      (seasonal || form.season === 'none') &&
      parameterCount(form, period) + 3 < values.length,
  );
  return (allowed.length > 0 ? allowed : [SIMPLE])
    .map((form) => fit(form))
    .filter(({ logLikelihood }) => Number.isFinite(logLikelihood));
}

/** Exponential smoothing in the form of least AICc. A long season is taken out by STL first, as in R's `stlf`. */
export function ets(values: Float64Array, period: number, horizon: number): Projection {
  if (period > LONGEST_SEASON && hasTwoSeasons(values, period)) {
    const effects = repeated(stl(values, period).seasonal, period, horizon);
    const projection = seasonallyAdjusted(values, { type: 'additive', effects }, (rest) => ets(rest, 1, horizon));
    return relabelled(projection, (label) => `STL + ${label}`);
  }
  return projectSmoothing(
    leastBy(smoothings(values, period), ({ aicc }) => aicc),
    horizon,
  );
}
