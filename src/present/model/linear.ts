import { percent, rounded, whole } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { linear } from '../../learners/linear';
import { INTERCEPT } from '../../table/design';
import type { StatsBlock, TableBlock } from '../presentation';
import type { FitPresenter } from './fit';

type Fit = SummaryOf<typeof linear>;

const NO_FREEDOM = { reason: 'The model fits its rows exactly, so nothing is left to measure error by.' };
const ALIASED = { reason: 'This input is constant, or follows exactly from the inputs before it.' };

function overview(fit: Fit): StatsBlock {
  const flat = { reason: 'The target does not vary.' };
  return {
    type: 'stats',
    stats: [
      {
        title: 'R²',
        format: 'number',
        value: fit.r2 ?? flat,
        explain: 'The share of the target’s variation that the model explains in the rows it was fitted to.',
      },
      {
        title: 'Adjusted R²',
        format: 'number',
        value: fit.adjustedR2 ?? NO_FREEDOM,
        explain: 'R² less a charge for each input, for comparing models of different sizes.',
      },
      {
        title: 'Residual SD',
        format: 'number',
        value: fit.residualSd ?? NO_FREEDOM,
        explain: 'The typical distance of a row from its fitted value.',
      },
      {
        title: `F (${whole(fit.test.df)}, ${whole(fit.residualDf)})`,
        format: 'number',
        value: fit.test.statistic ?? NO_FREEDOM,
        explain: 'Tests whether the inputs together explain anything, with its degrees of freedom.',
      },
      {
        title: 'p-value',
        format: 'pValue',
        value: fit.test.pValue ?? NO_FREEDOM,
        explain: 'The chance of an F this large if no input mattered.',
      },
      {
        title: 'AIC',
        format: 'number',
        value: fit.aic ?? NO_FREEDOM,
        explain:
          'Akaike’s criterion weighs fit against size. Among models of the same rows and target, lower is better.',
      },
      {
        title: 'BIC',
        format: 'number',
        value: fit.bic ?? NO_FREEDOM,
        explain: 'Like AIC, with a heavier charge for each coefficient.',
      },
    ],
  };
}

function coefficientTable(fit: Fit): TableBlock {
  return {
    type: 'table',
    title: 'Coefficients',
    caption: 'A level in brackets is compared with the first level of its column. Bold rows have p below 0.05.',
    columns: [
      { title: 'Term', format: 'text' },
      {
        title: 'Estimate',
        format: 'number',
        explain: 'The change in the target for one more unit of this term, with the others held fixed.',
      },
      { title: 'Std. error', format: 'number', explain: 'How much the estimate would vary from sample to sample.' },
      { title: 'Lower 95%', format: 'number', explain: 'The low end of the 95% confidence interval.' },
      { title: 'Upper 95%', format: 'number', explain: 'The high end of the 95% confidence interval.' },
      { title: 't', format: 'number', explain: 'The estimate in standard errors.' },
      {
        title: 'p-value',
        format: 'pValue',
        explain: 'The chance of an estimate this far from zero if the term had no effect.',
      },
    ],
    rows: fit.coefficientNames.map((name) => {
      const { estimate, standardError, lower, upper, statistic, pValue } = fit.coefficients[name];
      const why = estimate === null ? ALIASED : NO_FREEDOM;
      return {
        cells: [name, ...[estimate, standardError, lower, upper, statistic, pValue].map((value) => value ?? why)],
        tone: estimate === null ? 'faint' : pValue !== null && pValue < 0.05 ? 'strong' : undefined,
      };
    }),
  };
}

export const presentLinear: FitPresenter<Fit> = (fit, { target }) => {
  const size = (name: string) => Math.abs(fit.coefficients[name].statistic ?? 0);
  const [clearest] = fit.coefficientNames.filter((name) => name !== INTERCEPT).sort((a, b) => size(b) - size(a));
  const summary =
    fit.r2 === null
      ? []
      : [`The inputs explain ${percent(fit.r2)} of the variation in ${target} over ${whole(fit.rows)} rows.`];
  const { estimate = null, pValue = null } = clearest === undefined ? {} : fit.coefficients[clearest];
  if (estimate !== null && pValue !== null && pValue < 0.05) {
    summary.push(`The clearest effect is that of ${clearest}, with a coefficient of ${rounded(estimate)}.`);
  }
  return { summary, blocks: [overview(fit), coefficientTable(fit)] };
};
