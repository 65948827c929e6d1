import { counted, named, percent, whole } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { linear } from '../../learners/linear';
import type { LinearView } from '../../learners/regression/diagnostics/linear';
import { columnHeading, HIGH, LOW, orBecause, stat, symbolHeading } from '../explore/wording';
import type { StatsBlock } from '../presentation';
import { detail } from './detail';
import type { FitPresenter } from './fit';
import {
  coefficientFigure,
  coefficientTable,
  notStandardized,
  standardizedColumn,
  statisticColumn,
  READING,
  STANDARD_ERROR,
  type Columns,
} from './regression/coefficients';
import { influenceBlocks } from './regression/influence';
import { clearestEffect, effectOn, loggedIn, loggedReading } from './regression/readings';
import { checkBlocks, inputBlocks, residualBlocks } from './regression/residuals';
import { selectionBlocks, selectionWords } from './regression/selection';
import { NO_FREEDOM, overviewOf, tabsOf } from './regression/shared';
import { termTables } from './regression/terms';

type Fit = SummaryOf<typeof linear>;

function overview(fit: Fit): StatsBlock {
  const own = [
    stat(
      symbolHeading(
        'R²',
        'correlation',
        'The share of the target’s variation that the model explains in the rows it was fitted to.',
      ),
      orBecause(fit.r2, 'The target does not vary.'),
    ),
    stat(
      symbolHeading(
        'Adjusted R²',
        'correlation',
        'R² less a charge for each input, for comparing models of different sizes.',
      ),
      orBecause(fit.adjustedR2, NO_FREEDOM),
    ),
    stat(
      symbolHeading('Residual SD', 'number', 'The typical distance of a row from its fitted value.'),
      orBecause(fit.residualSd, NO_FREEDOM),
    ),
  ];
  return overviewOf(
    fit,
    own,
    `F (${whole(fit.test.df)}, ${whole(fit.residualDf)})`,
    'Tests whether the inputs together explain anything, with its degrees of freedom.',
  );
}

type Row = Fit['coefficients'][string];

const READINGS: Columns<Row> = [[READING, ({ estimate }, parts) => loggedReading(parts, estimate!)]];

const columnsFor = (isLogged: boolean): Columns<Row> => [
  [
    columnHeading(
      'Estimate',
      'number',
      'The change in the target for one more unit of this term, with the others held fixed.',
    ),
    (row) => row.estimate,
  ],
  ...(isLogged ? READINGS : []),
  [STANDARD_ERROR, (row) => row.standardError],
  [{ ...LOW, isDetail: isLogged }, (row) => row.lower],
  [{ ...HIGH, isDetail: isLogged }, (row) => row.upper],
  [
    standardizedColumn('The change in standard deviations of the target for one standard deviation of this term.'),
    ({ standardized }, parts) => standardized ?? notStandardized(parts),
  ],
  [statisticColumn('t'), (row) => row.statistic],
];

const anovaTables = ({ anova, residualDf, residualSquares }: Fit) =>
  termTables(anova, {
    columns: [
      columnHeading('Sum of squares', 'number', 'The variation in the target that this accounts for.'),
      detail(columnHeading('Mean square', 'number', 'The sum of squares for each degree of freedom.')),
      symbolHeading('F', 'statistic', 'The term’s mean square over that of the residuals.'),
    ],
    cells: ({ sumOfSquares, df, statistic }) => [sumOfSquares, df ? sumOfSquares / df : null, statistic],
    why: NO_FREEDOM,
    last: {
      cells: ['Residuals', residualDf, residualSquares, residualSquares / residualDf, null, null],
      tone: 'faint',
    },
  });

export const presentLinear: FitPresenter<Fit, unknown, LinearView> = (fit, { target, view, awaits, written }) => {
  const { coefficients, r2, rows } = fit;
  const isLogged = loggedIn(target) !== undefined;
  const about = fit.coefficientParts[0]?.length === 0 ? '' : ' about zero, as the model has no intercept,';
  const explained =
    r2 === null
      ? []
      : [
          `The inputs explain ${percent(r2)} of the variation in ${named(target)}${about} over ${counted(rows, 'row')}.`,
        ];
  return {
    summary: [...explained, ...clearestEffect(fit, coefficients, effectOn(target), isLogged), ...selectionWords(fit)],
    blocks: [
      overview(fit),
      tabsOf(
        'The fit',
        [
          [
            'Coefficients',
            [
              coefficientTable(fit, coefficients, {
                title: 'Coefficients',
                why: NO_FREEDOM,
                columns: columnsFor(isLogged),
              }),
              ...coefficientFigure(fit, coefficients, `Change in ${target} for one SD of the term, in SDs`),
            ],
          ],
          ['ANOVA', anovaTables(fit)],
          ['Selection', selectionBlocks(fit)],
          ['Residuals', view && residualBlocks(view, target), awaits],
          ['By input', view && inputBlocks(view), fit.terms.length ? awaits : undefined],
          ['Influence', view && influenceBlocks(view.influence), awaits],
          ['Checks', view && checkBlocks(view, rows), awaits],
        ],
        written,
      ),
    ],
  };
};
