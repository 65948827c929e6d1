import { counted, named, percent, whole } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { logistic } from '../../learners/logistic';
import type { LogisticView } from '../../learners/regression/diagnostics/logistic';
import { orNull } from '../../numeric/summary';
import { columnHeading, HIGH, LOW, orBecause, pText, stat, symbolHeading } from '../explore/wording';
import type { Block, StatsBlock } from '../presentation';
import type { FitPresenter } from './fit';
import { binnedBlocks, binnedInputBlocks } from './regression/binned';
import {
  coefficientFigure,
  coefficientTable,
  notStandardized,
  standardizedColumn,
  statisticColumn,
  STANDARD_ERROR,
  type Columns,
} from './regression/coefficients';
import { inflationTable, influenceBlocks } from './regression/influence';
import { asPercentage, clearestEffect } from './regression/readings';
import { selectionBlocks, selectionWords } from './regression/selection';
import { byClass, equationsOf, overviewOf, tabsOf } from './regression/shared';
import { termTables } from './regression/terms';

type Fit = SummaryOf<typeof logistic>;

const SEPARATED = 'The classes are separated, so this has no finite estimate.';

function overview(fit: Fit): StatsBlock {
  const own = [
    stat(
      columnHeading('Deviance', 'number', 'Minus twice the log-likelihood: what the model leaves unexplained.'),
      fit.deviance,
    ),
    stat(columnHeading('Null deviance', 'number', 'The deviance of a model without inputs.'), fit.nullDeviance),
    stat(
      symbolHeading(
        'McFadden’s R²',
        'correlation',
        'The share of the null deviance that the inputs remove. It runs lower than a linear R².',
      ),
      orBecause(fit.mcFaddenR2, 'The rows hold only one class.'),
    ),
  ];
  return overviewOf(
    fit,
    own,
    `χ² (${whole(fit.test.df)})`,
    'The likelihood-ratio test of whether the inputs together explain anything.',
  );
}

const asRatio = (value: number | null) =>
  value === null
    ? null
    : orBecause(orNull(Math.exp(value)), 'It is too large to write. Use larger units for this input.');

/** Where the classes are separated, the estimate may be all that a row has. */
const columnsFor = ({ separation }: Fit): Columns<NonNullable<Fit['coefficients']>[string]> => [
  [
    {
      ...columnHeading(
        'Estimate',
        'number',
        'The change in the log odds for one more unit of this term, with the others held fixed.',
      ),
      isDetail: !separation,
    },
    (row) => row.estimate,
  ],
  [STANDARD_ERROR, (row) => row.standardError],
  [
    columnHeading(
      'Odds ratio',
      'ratio',
      'What the odds are multiplied by for one more unit of this term. 1 is no effect.',
    ),
    (row) => asRatio(row.standardError && row.estimate),
  ],
  [
    { ...LOW, format: 'ratio', explain: 'The lower end of Wald’s 95% interval for the odds ratio.' },
    (row) => asRatio(row.lower),
  ],
  [
    { ...HIGH, format: 'ratio', explain: 'The upper end of Wald’s 95% interval for the odds ratio.' },
    (row) => asRatio(row.upper),
  ],
  [
    standardizedColumn('The change in the log odds for one standard deviation of this term.'),
    ({ standardized, standardError }, parts) => standardized ?? (standardError && notStandardized(parts)),
  ],
  [statisticColumn('z'), (row) => row.statistic],
];

const SMALL_UNIT = 'An odds ratio is for one unit, so an input in small units shows 1.000 even where it matters.';

function devianceBlocks({ anova }: Fit, options: object, isReadOnly = false): Block[] {
  const isWald = anova?.test === 'wald';
  const column = isWald
    ? columnHeading('Wald χ²', 'statistic', 'Approximates the rise in deviance without this term.')
    : columnHeading('Deviance', 'statistic', 'The fall in deviance that this term brings: its likelihood-ratio χ².');
  const tables = termTables(anova, { columns: [column], cells: ({ statistic }) => [statistic], why: SEPARATED });
  if (!isWald || isReadOnly) return tables;
  const text =
    'Refitting this model for each term would take a while, so these are Wald’s tests. With many rows the two mostly agree.';
  const actions = [{ label: 'Refit for each term', options: { learner: { ...options, refitTerms: true } } }];
  return [
    ...tables,
    { type: 'findings', title: 'Likelihood-ratio tests', findings: [{ tag: 'Wald', level: 'advice', text, actions }] },
  ];
}

export const presentLogistic: FitPresenter<Fit, object, LogisticView> = (
  fit,
  { target, options, view, awaits, written, isReadOnly },
) => {
  const { referenceClass, mcFaddenR2, test, rows } = fit;
  const equations = equationsOf(fit, target);
  const awaitsIfBinary = (leastCoefficients: number) =>
    equations.length === 1 && fit.coefficientParts.filter((parts) => parts.length).length >= leastCoefficients
      ? awaits
      : undefined;
  const summary: string[] = [];
  if (mcFaddenR2 !== null && test.pValue !== null) {
    summary.push(
      `The inputs remove ${percent(mcFaddenR2)} of the deviance in ${named(target)} over ${counted(rows, 'row')} (${pText(test.pValue)}).`,
    );
  }
  if (fit.coefficients) {
    summary.push(
      ...clearestEffect(
        fit,
        fit.coefficients,
        asPercentage(`odds that ${named(target)} is ${named(equations[0].name)}`),
      ),
    );
  } else if (equations.length) summary.push(`Each class is compared with ${named(referenceClass!)}.`);
  if (fit.separation) summary.push('The classes are separated, so some coefficients have no finite estimate.');

  const coefficients = byClass(
    equations.map(({ name, coefficients: rowsByName }) => [
      name,
      [
        coefficientTable(fit, rowsByName, {
          title: `Odds of ${name} against ${referenceClass}`,
          why: SEPARATED,
          columns: columnsFor(fit),
          note: Object.values(rowsByName).some(({ estimate }) => estimate && Math.abs(estimate) < 5e-4)
            ? SMALL_UNIT
            : undefined,
        }),
        ...coefficientFigure(fit, rowsByName, `Log odds of ${name} for one standard deviation of the term`),
      ],
    ]),
  );
  return {
    summary: [...summary, ...selectionWords(fit)],
    blocks: [
      overview(fit),
      tabsOf(
        'The fit',
        [
          ['Coefficients', coefficients],
          [
            'Deviance',
            devianceBlocks(fit, options, isReadOnly),
            fit.anova || fit.terms.length === 0 ? undefined : awaits,
          ],
          ['Selection', selectionBlocks(fit)],
          ['Residuals', view && binnedBlocks(view), awaits],
          ['By input', view && binnedInputBlocks(view), awaitsIfBinary(1)],
          ['Influence', view?.influence && influenceBlocks(view.influence), awaitsIfBinary(0)],
          ['Checks', inflationTable(view?.vif), awaitsIfBinary(2)],
        ],
        written,
      ),
    ],
  };
};
