import { pairCount } from '../../clusters/distances';
import type { Running } from '../../core/work';
import { takeNumbers } from '../../numeric/indices';
import type { NumberColumn } from '../../table/column';
import { completeRows } from '../complete-rows';

/** Two items are as far apart as their columns of ranks, in a straight line, over the respondents who ranked all. */
export function* rankingDistances(columns: NumberColumn[]): Running<{ values: Float64Array; notes: string[] }> {
  const { rows, notes } = completeRows(columns);
  const ranks = columns.map(({ values }) => takeNumbers(values, rows));
  const values = new Float64Array(pairCount(ranks.length));
  for (let i = 0, at = 0; i < ranks.length; i++) {
    for (let j = i + 1; j < ranks.length; j++) {
      const [a, b] = [ranks[i], ranks[j]];
      let squares = 0;
      for (let row = 0; row < a.length; row++) squares += (a[row] - b[row]) * (a[row] - b[row]);
      values[at++] = Math.sqrt(squares);
    }
    yield at / values.length;
  }
  return { values, notes };
}
