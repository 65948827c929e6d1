import { runOne, type Work } from '../../../core/work';
import type { Contributions } from '../../../learners/shapley/additive';
import { blocksOf, indicesWhere, placesIn, sequence, takeCodes, takeNumbers } from '../../../numeric/indices';
import { randomStream, sampleIndices, shuffle } from '../../../numeric/random';
import { mean } from '../../../numeric/summary';
import { numberColumn, takeColumn, type Column } from '../../../table/column';
import { stackColumns } from '../../../table/stack';
import { columnNamed, keptIn, rowCountOf, type Table } from '../../../table/table';
import type { FittedPipeline } from '../../../validation/predictor';
import { freshTable } from '../../predictor';
import { herdRows } from './background';

// Shapley values of any model, by sampling orders of the columns (Štrumbelj and Kononenko 2014). A walk starts at a
// background row and takes the explained row's cells one by one, and each column is credited with the step that it makes.
// Every order is also walked backwards, which makes the values exact for interactions of two columns.

const CANDIDATES = 512;
const CELLS_AT_ONCE = 2e6;
const SEED = 1;

/** Wide tables get fewer, since each costs two predictions a column. */
const backgroundSize = (columns: number) => Math.max(8, Math.min(32, Math.floor(1000 / columns)));

/** Training rows that stand for all, and what is predicted for them. */
async function backgroundOf(pipeline: FittedPipeline, names: readonly string[], work: Work) {
  const { corrected, training, base } = pipeline;
  const places = placesIn(corrected.rowNumbers, training.rowNumbers).filter((place) => place >= 0);
  const drawn = takeCodes(places, sampleIndices(places.length, CANDIDATES, SEED));
  const candidates = names.map((name) => takeColumn(columnNamed(corrected, name), drawn));
  const [predicting, herding] = work.split([1, 1]);
  const { prediction } = await pipeline.predict(freshTable(base, candidates, drawn.length), predicting);
  const usable = indicesWhere(drawn.length, (row) => Number.isFinite(prediction[0][row]));
  // The predictions are matched too, so that the base is near their mean.
  const predicted = [prediction[0], prediction.at(-1)!].map((values) => numberColumn('', values));
  const columns = [...candidates, ...predicted].map((column) => takeColumn(column, usable));
  const herd = { columns, count: backgroundSize(names.length) };
  const chosen = takeCodes(usable, await runOne(herding, herdRows, herd, 3 * columns.length * usable.length ** 2));
  return {
    count: chosen.length,
    columns: candidates.map((column) => keptIn(column, chosen)),
    prediction: prediction.map((values) => takeNumbers(values, chosen)),
  };
}

interface Walk {
  /** The background row that it starts from. */
  from: number;
  order: Int32Array;
}

/** For each row and walk, the rows that lie between its ends. */
function mixedColumns(rows: readonly Column[], background: readonly Column[], rowCount: number, walks: Walk[]) {
  const steps = Math.max(0, rows.length - 1);
  return rows.map((own, player) => {
    const sources = new Int32Array(rowCount * walks.length * steps);
    for (const [at, { from, order }] of walks.entries()) {
      const turn = order.indexOf(player);
      for (let row = 0; row < rowCount; row++) {
        const first = (row * walks.length + at) * steps;
        sources.fill(rowCount + from, first, first + turn).fill(row, first + turn, first + steps);
      }
    }
    return takeColumn(stackColumns(own.name, [own, background[player]]), sources);
  });
}

/** The columns `names` share out the prediction itself, through all the model's steps. */
export async function sampledExplainer(pipeline: FittedPipeline, names: readonly string[], work: Work) {
  const background = await backgroundOf(pipeline, names, work);
  const walks = Array.from({ length: background.count }, (_, from): Walk[] => {
    const order = shuffle(sequence(names.length), randomStream(SEED, from));
    return [order, order.toReversed()].map((each) => ({ from, order: each }));
  }).flat();
  const steps = Math.max(0, names.length - 1);
  const predictionsPerRow = walks.length * steps;
  const predicted = async (columns: readonly Column[], count: number, output: number, part: Work) =>
    count ? (await pipeline.predict(freshTable(pipeline.base, columns, count), part)).prediction[output] : [];

  async function contributions(fresh: Table, output: number, ownWork: Work): Promise<Contributions> {
    const rowCount = rowCountOf(fresh);
    const starts = background.prediction[output];
    const values = names.map(() => new Float64Array(rowCount));
    const blocks = blocksOf(rowCount, Math.ceil(CELLS_AT_ONCE / Math.max(1, predictionsPerRow * names.length)));
    const parts = ownWork.split(blocks.flatMap(() => [1, predictionsPerRow]));
    for (const [block, [start, end]] of blocks.entries()) {
      const count = end - start;
      const rows = names.map((name) => keptIn(columnNamed(fresh, name), sequence(count, start)));
      const ends = await predicted(rows, count, output, parts[2 * block]);
      const mixed = mixedColumns(rows, background.columns, count, walks);
      const between = await predicted(mixed, count * predictionsPerRow, output, parts[2 * block + 1]);
      for (let row = 0, next = 0; row < count; row++) {
        for (const { from, order } of walks) {
          let reached = starts[from];
          for (const [turn, player] of order.entries()) {
            const value = turn < steps ? between[next++] : ends[row];
            // A mix of two rows may have no prediction, and the next column then makes both steps.
            if (turn < steps && !Number.isFinite(value)) continue;
            values[player][start + row] += (value - reached) / walks.length;
            reached = value;
          }
        }
        if (Number.isNaN(ends[row])) for (const own of values) own[start + row] = NaN;
      }
    }
    return { base: mean(starts), values };
  }
  return { predictionsPerRow, contributions };
}
