import type { Datum, TableBlock, TableRow } from '../presentation';
import { columnHeading, NO_SPREAD, P_VALUE, symbolHeading } from './wording';

interface Test {
  statistic?: number;
  df?: number;
  residualDf?: number;
  pValue: number;
}

/** One line of a table of tests. `reason` says why the test may be undefined. */
export interface TestLine {
  name: string;
  test: Test | null;
  reason?: string;
}

export const exactness = (test: { exact: boolean } | null) => (test ? (test.exact ? ', exact' : ', approximate') : '');

export function testTable(lines: TestLine[], caption: string): TableBlock {
  const hasResidualDf = lines.some(({ test }) => test?.residualDf !== undefined);
  const columns = [
    { ...columnHeading('Test'), namesStatistics: true },
    columnHeading('Statistic', 'statistic', 'The test’s own measure of how far the data are from showing no effect.'),
    symbolHeading('df', 'df', 'Degrees of freedom: how many independent pieces the statistic rests on.'),
    ...(hasResidualDf
      ? [symbolHeading('Residual df', 'df', 'The degrees of freedom of the spread within groups.')]
      : []),
    P_VALUE,
  ];
  const rows = lines.map(({ name, test, reason = NO_SPREAD }): TableRow => {
    const figures = [test?.statistic, test?.df, ...(hasResidualDf ? [test?.residualDf] : []), test?.pValue];
    return { cells: [name, ...figures.map((value): Datum => (test ? (value ?? null) : { reason }))] };
  });
  return { type: 'table', title: 'Tests', caption, columns, rows };
}

export const COHENS_D = symbolHeading(
  'Cohen’s d',
  'number',
  'The difference in standard deviations. By custom 0.2 is small, 0.5 medium and 0.8 large.',
);
export const RANK_BISERIAL = symbolHeading(
  'Rank-biserial r',
  'correlation',
  'From −1 to 1: how far the ranks lean one way. 0 is an even balance.',
);
