import { columnHeading, orBecause, stat } from '../explore/wording';
import type { Block } from '../presentation';
import type { ForecastResult } from './types';

type Fit = NonNullable<ForecastResult['fit']>;

const SIGMA = columnHeading(
  'Sigma',
  'number',
  'The standard deviation of the one-step errors, on the scale that the model takes them.',
);
const LIKELIHOOD = columnHeading(
  'Log-likelihood',
  'number',
  'How likely the history is under the model. Higher is better.',
);
const AICC = columnHeading(
  'AICc',
  'number',
  'The misfit plus a penalty for each parameter. It compares forms of one method only.',
);

function coefficientsTable({ label, coefficients }: Pick<Fit, 'label' | 'coefficients'>): Block[] {
  const entries = Object.entries(coefficients);
  if (entries.length === 0) return [];
  const hasErrors = entries.some(([, { standardError }]) => standardError !== null);
  const unknown = 'The history does not determine it.';
  return [
    {
      type: 'table',
      title: `${label}: parameters`,
      columns: [
        columnHeading('Parameter'),
        columnHeading('Estimate', 'number', 'For an input, how much the value moves with one unit of it.'),
        ...(hasErrors ? [columnHeading('Standard error', 'number', 'How far the estimate may be off by chance.')] : []),
      ],
      rows: entries.map(([name, { estimate, standardError }]) => ({
        cells: [name, orBecause(estimate, unknown), ...(hasErrors ? [orBecause(standardError, unknown)] : [])],
      })),
    },
  ];
}

export function fitBlocks(fit: Fit, series?: string): Block[] {
  const text: Block = {
    type: 'text',
    text: `${series === undefined ? 'The model' : `The model of ${series}`}: ${fit.label}.`,
  };
  if (fit.parts.length) {
    const parts: Block = {
      type: 'table',
      title: 'Models combined',
      columns: [columnHeading('Model'), columnHeading('Weight', 'share', 'Its share in the forecast.')],
      rows: fit.parts.map(({ label, weight }) => ({ cells: [label, weight] })),
    };
    return [text, parts, ...fit.parts.flatMap(coefficientsTable)];
  }
  const stats = [stat(SIGMA, fit.sigma), stat(LIKELIHOOD, fit.logLikelihood), stat(AICC, fit.aicc)].filter(
    ({ value }) => value !== null,
  );
  return [text, ...(stats.length ? [{ type: 'stats' as const, stats }] : []), ...coefficientsTable(fit)];
}
