import { defineTask, runAll, type Work } from '../../../core/work';
import { indicesWhere } from '../../../numeric/indices';
import { ranksOf, tiesOf, type TiedValues } from '../../../numeric/ranks';
import { pearsonCost, pearsonMatrix, type Correlations } from './pearson';

type Ranked = TiedValues & { gaps: Int32Array };

const rankColumn = defineTask('correlation/ranks', (values: Float64Array) => {
  const ties = tiesOf(values);
  return {
    ranks: ranksOf(ties),
    ranked: { ...ties, gaps: indicesWhere(values.length, (row) => ties.places[row] < 0) },
  };
});

/** Writes the centred ranks of a column's different values once `gaps` are taken out, and gives their squares' sum. */
function rankWithout({ places, counts }: Ranked, gaps: Int32Array, rows: number, into: Int32Array): number {
  into.set(counts);
  for (let k = 0; k < gaps.length; k++) if (places[gaps[k]] >= 0) into[places[gaps[k]]]--;
  let squares = 0;
  // Doubled, the ranks are whole numbers, which take half the room in the cache.
  for (let place = 0, below = 0; place < counts.length; place++) {
    const count = into[place];
    const rank = 2 * below + count - rows;
    into[place] = rank;
    squares += count * rank * rank;
    below += count;
  }
  return squares;
}

/** Spearman's rho on the `rows` that two columns share. It needs no new sort. */
function rerankedCorrelation(x: Ranked, y: Ranked, rows: number, ranksX: Int32Array, ranksY: Int32Array): number {
  const squares = rankWithout(x, y.gaps, rows, ranksX) * rankWithout(y, x.gaps, rows, ranksY);
  const placesX = x.places;
  const placesY = y.places;
  let products = 0;
  for (let row = 0; row < placesX.length; row++) {
    if ((placesX[row] | placesY[row]) >= 0) products += ranksX[placesX[row]] * ranksY[placesY[row]];
  }
  return Math.max(-1, Math.min(1, products / Math.sqrt(squares)));
}

interface Partners {
  column: number;
  others: { column: number; rows: number }[];
}

const rerank = defineTask('correlation/rerank', function* ({ column, others }: Partners, columns: Ranked[]) {
  const [ranksX, ranksY] = [0, 1].map(() => new Int32Array(columns[column].places.length));
  const found: number[] = [];
  for (const other of others) {
    found.push(rerankedCorrelation(columns[column], columns[other.column], other.rows, ranksX, ranksY));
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
