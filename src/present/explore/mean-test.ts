import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { meanTest } from '../../analyses/explore/mean-test';
import { counted, quoted, rounded } from '../../core/words';
import { figure } from '../figure';
import { histogramPanel } from '../figures/histogram';
import { qqFigure } from '../figures/qq';
import type { Presenter } from '../presentation';
import { shapeTable } from './distribution-numbers';
import { COHENS_D, exactness, RANK_BISERIAL, testTable } from './tests';
import { HIGH, intervalText, LEVEL, LOW, MEAN, MEDIAN, NO_SPREAD, orBecause, pText, ROWS, SD, stat } from './wording';

const ALL_AT_VALUE = 'Every value equals the tested one.';

export const presentMeanTest: Presenter<OptionsOf<typeof meanTest>, ResultOf<typeof meanTest>> = (result, options) => {
  const { test, rankTest, rows } = result;
  const { column, pairedWith, mean } = options;
  const isPaired = pairedWith !== undefined;
  const title = isPaired ? `${column} − ${pairedWith}` : column;
  const subject = isPaired ? `${quoted(column)} minus ${quoted(pairedWith)}` : quoted(column);
  const ownColumn = isPaired ? undefined : column;
  const tested = rounded(mean, 10);

  const panel = histogramPanel(result.histogram, { title, column: ownColumn });
  // A tested value far outside the data would squeeze the bars into a line.
  const isNear = Math.abs(mean - result.median) <= 2 * (result.max - result.min);
  if (isNear) panel.marks.push({ type: 'rule', axis: 'x', at: mean, label: `Tested: ${tested}` });

  return {
    summary: test
      ? [
          `The mean of ${subject} is ${intervalText(test)}, in ${counted(rows, 'row')}.`,
          test.pValue < LEVEL
            ? `That is ${test.statistic > 0 ? 'above' : 'below'} ${tested} by more than chance readily explains (${pText(test.pValue)}).`
            : `These rows do not show that it differs from ${tested} (${pText(test.pValue)}), though it may.`,
        ]
      : [`${subject} does not vary in its ${counted(rows, 'row')}, so its mean cannot be tested.`],
    blocks: [
      {
        type: 'row',
        blocks: [
          figure(`Histogram of ${title}`, panel, { key: ['Histogram'] }),
          qqFigure(result.view.qq, title, ownColumn),
        ],
      },
      {
        type: 'stats',
        stats: [
          stat(ROWS, rows),
          stat(MEAN, result.mean),
          stat(LOW, orBecause(test?.low, NO_SPREAD)),
          stat(HIGH, orBecause(test?.high, NO_SPREAD)),
          stat(SD, orBecause(result.sd, NO_SPREAD)),
          stat(MEDIAN, result.median),
          stat(COHENS_D, orBecause(test?.cohensD, NO_SPREAD)),
          stat(RANK_BISERIAL, orBecause(rankTest?.rankBiserial, ALL_AT_VALUE)),
        ],
      },
      testTable(
        [
          { name: isPaired ? 'Paired t' : 'One-sample t', test },
          { name: `Wilcoxon signed-rank V${exactness(rankTest)}`, test: rankTest, reason: ALL_AT_VALUE },
        ],
        'Both are two-sided. The t test needs roughly normal values or many rows; the rank test needs a symmetric shape.',
      ),
      shapeTable([[title, result]]),
    ],
  };
};
