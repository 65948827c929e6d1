import { exp } from '../../numeric/portable';
import { hasTwoSeasons, isPositive, relabelled, repeated, seasonallyAdjusted } from '../adjust';
import { weightedMean } from '../combine';
import { leastBy } from '../likelihood';
import type { Projection } from '../model';
import { stl } from '../stl';
import type { Form } from './filter';
import { parameterCount, smoother, type Smoothing } from './fit';
import { projectSmoothing } from './project';

/** A longer season has too many first states to estimate. */
const LONGEST_SEASON = 24;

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
function smoothings(values: Float64Array, period: number): Smoothing[] {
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

/** A long season is taken out by STL before the forms are fitted, as in R's `stlf`. */
function search(
  values: Float64Array,
  period: number,
  horizon: number,
  projectBy: (models: Smoothing[]) => Projection,
): Projection {
  if (period <= LONGEST_SEASON || !hasTwoSeasons(values, period)) return projectBy(smoothings(values, period));
  const effects = repeated(stl(values, period).seasonal, period, horizon);
  const projection = seasonallyAdjusted(values, { type: 'additive', effects }, (rest) =>
    projectBy(smoothings(rest, 1)),
  );
  return relabelled(projection, (label) => `STL + ${label}`);
}

const bestOf = (models: Smoothing[]) => leastBy(models, ({ aicc }) => aicc);

/** Exponential smoothing in the form of least AICc. */
export const ets = (values: Float64Array, period: number, horizon: number) =>
  search(values, period, horizon, (models) => projectSmoothing(bestOf(models), horizon));

/**
 * The mean of the forms by Akaike weights (Kolassa, 2011), under the best one's name. The weights are softened to their square
 * roots, as a better fit one step ahead says less about later ones.
 */
export const averagedEts = (values: Float64Array, period: number, horizon: number) =>
  search(values, period, horizon, (models) => {
    const best = bestOf(models);
    const others = models.filter((model) => model !== best && model.aicc < best.aicc + 20);
    const parts = [best, ...others].map((model) => projectSmoothing(model, horizon));
    const weights = [1, ...others.map(({ aicc }) => exp((best.aicc - aicc) / 4))];
    return { ...weightedMean(parts, weights), fit: parts[0].fit };
  });
