import { defineTask, runAll, type Work } from '../../../core/work';
import { indicesWhere } from '../../../numeric/indices';
import { midRanks, ranksOf, tiesOf, type Ties } from '../../../numeric/ranks';
import { pearsonCost, pearsonMatrix, type Correlations } from './pearson';

type Ranked = Ties & { gaps: Int32Array };

const rankColumn = defineTask('correlation/ranks', (values: Float64Array) => {
  const ties = tiesOf(values);
  return {
    ranks: ranksOf(ties),
    ranked: { ...ties, gaps: indicesWhere(values.length, (row) => ties.places[row] < 0) },
  };
});

/** The ranks of a column's different values once the other column's gaps are taken out. It needs no new sort. */
function ranksWithout({ places, counts }: Ranked, gaps: Int32Array, scratch: Float64Array<ArrayBuffer>) {
  const left = counts.slice();
  for (let k = 0; k < gaps.length; k++) if (places[gaps[k]] >= 0) left[places[gaps[k]]]--;
  return midRanks(left, scratch);
}

function rerankedCorrelation(x: Ranked, y: Ranked, rows: number, scratch: Float64Array<ArrayBuffer>[]): number {
  const [ranksX, ranksY] = [ranksWithout(x, y.gaps, scratch[0]), ranksWithout(y, x.gaps, scratch[1])];
  const centre = (rows + 1) / 2;
  let [xx, yy, xy] = [0, 0, 0];
  for (let row = 0; row < x.places.length; row++) {
    if (x.places[row] < 0 || y.places[row] < 0) continue;
    const dx = ranksX[x.places[row]] - centre;
    const dy = ranksY[y.places[row]] - centre;
    xx += dx * dx;
    yy += dy * dy;
    xy += dx * dy;
  }
  return xy / Math.sqrt(xx * yy);
}

interface Partners {
  column: number;
  others: { column: number; rows: number }[];
}

const rerank = defineTask('correlation/rerank', function* ({ column, others }: Partners, columns: Ranked[]) {
  const scratch = [0, 1].map(() => new Float64Array(columns[column].places.length));
  const found: number[] = [];
  for (const other of others) {
    found.push(rerankedCorrelation(columns[column], columns[other.column], other.rows, scratch));
    yield found.length / others.length;
  }
  return found;
});

const [RANKING, RERANKING] = [150, 20];

/** `withGaps` of the columns have gaps. */
export const spearmanCost = (rows: number, columns: number, withGaps: number) =>
  pearsonCost(rows, columns) + rows * (RANKING * columns + RERANKING * withGaps * (columns - (withGaps + 1) / 2));

/** Spearman's rho of every pair of columns, each ranked on the rows complete in that pair. */
export async function spearmanMatrix(columns: Float64Array[], work: Work): Promise<Correlations> {
  const [size, rowCount] = [columns.length, columns[0].length];
  const [ranking, summing, reranking] = work.split([2, 1, 2]);
  const batch = { units: columns, count: size, shared: undefined, cost: RANKING * rowCount * size };
  const ranked = await runAll(ranking, rankColumn, batch);
  const { r, rows } = await pearsonMatrix(
    ranked.map(({ ranks }) => ranks),
    summing,
  );

  // A column's own ranks hold only in the pairs that keep all of its rows.
  const units = columns.map((_, i): Partners => {
    const earlier = Array.from({ length: i }, (_, j) => ({ column: j, rows: rows[i * size + j] }));
    const losesRows = (other: (typeof earlier)[number]) =>
      other.rows < Math.max(rows[i * size + i], rows[other.column * size + other.column]);
    return { column: i, others: earlier.filter(losesRows) };
  });
  const needed = units.filter(({ others }) => others.length > 0);
  const found = await runAll(reranking, rerank, {
    units: needed,
    count: needed.length,
    shared: ranked.map((column) => column.ranked),
    cost: RERANKING * rowCount * needed.reduce((sum, { others }) => sum + others.length, 0),
  });
  for (const [unit, { column, others }] of needed.entries()) {
    for (const [k, other] of others.entries()) r[column * size + other.column] = found[unit][k];
  }
  return { r, rows };
}
