import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { seedOption } from '../core/options';
import { Problem, tooLargeToSquare } from '../core/problem';
import { counted, whole } from '../core/words';
import { defineTask, runOne } from '../core/work';
import { blocksOf, sequence, takeNumbers } from '../numeric/indices';
import { fullSearchCost, NeighbourSearch, searchCost } from '../numeric/neighbours/search';
import { buildKdTree, type KdTree } from '../numeric/neighbours/kd-tree';
import { randomStream, shuffle } from '../numeric/random';
import { moments } from '../numeric/summary';
import { takeColumn } from '../table/column';
import { designOf, fillColumn, type DesignColumn } from '../table/design';
import type { Frame, Variable } from '../table/frame';
import { predictInBlocks } from './blocks';
import { defineLearner } from './learner';
import { constantNotes } from './notes';

/** The nanoseconds on one core that predicting the training rows may take, and the numbers that a model may hold. */
const BUDGET = 40e9;
const MOST_CELLS = 20e6;
const FEWEST_KEPT = 1000;
const CACHED_ROWS = 64;

interface Model {
  axes: { column: DesignColumn; centre: number; spread: number }[];
  tree: KdTree;
  /** For each point of the tree. */
  target: Variable;
}

/** How many training rows can serve as neighbours within the limits. */
function affordableRows(rows: number, width: number, k: number): number {
  let kept = Math.min(rows, Math.floor(MOST_CELLS / width));
  while (kept > FEWEST_KEPT && rows * fullSearchCost(kept, width, k) > BUDGET) kept = Math.floor(kept * 0.9);
  return kept;
}

/** The k-d tree of the training rows. */
const buildIndex = defineTask(
  'knn.index',
  function* (unit: { frame: Frame; design: DesignColumn[]; rows: Int32Array; standardize: boolean; k: number }) {
    const { frame, design, rows, standardize, k } = unit;
    const values = new Float64Array(frame.rowCount);
    const axes: Model['axes'] = [];
    const columns: Float64Array[] = [];
    for (const column of design) {
      fillColumn(frame, column, 0, frame.rowCount, values, 0);
      const { mean: centre, sd } = moments(values);
      if (frame.rowCount > 1 && !Number.isFinite(sd)) throw tooLargeToSquare(column.name);
      yield;
      if (!(sd > 0)) continue;
      // Without standardizing nothing is taken off, so that distances that tie in the table still tie.
      const axis = standardize ? { column, centre, spread: sd } : { column, centre: 0, spread: 1 };
      axes.push(axis);
      columns.push(takeNumbers(values, rows).map((value) => (value - axis.centre) / axis.spread));
    }
    if (axes.length === 0)
      throw new Problem(
        'No input varies in the training rows, so no row is nearer than another. Add an input that does.',
      );
    return { axes, tree: yield* buildKdTree(columns, k) };
  },
);

const outputsOf = (target: Variable) => (target.type === 'number' ? 1 : target.levels.length);

const predictFromNeighbours = defineTask('knn.poll', function* (frame: Frame, { axes, tree, target }: Model) {
  const prediction = Array.from({ length: outputsOf(target) }, () => new Float64Array(frame.rowCount));
  const search = new NeighbourSearch(tree);
  const { query, found } = search;
  const block = new Float64Array(axes.length * CACHED_ROWS);
  for (const [start, end] of blocksOf(frame.rowCount, CACHED_ROWS)) {
    axes.forEach(({ column, centre }, j) => fillColumn(frame, column, start, end, block, j * CACHED_ROWS, centre));
    for (let row = start; row < end; row++) {
      for (let j = 0; j < axes.length; j++) query[j] = block[j * CACHED_ROWS + row - start] / axes[j].spread;
      if (!search.run()) for (const values of prediction) values[row] = NaN;
      else if (target.type === 'number') for (const point of found) prediction[0][row] += target.values[point];
      else for (const point of found) prediction[target.codes[point]][row]++;
      for (const values of prediction) values[row] /= tree.k;
      yield row / frame.rowCount;
    }
  }
  return prediction;
});

const guide: Guide = {
  does: 'It finds the training rows most like a new row, and predicts their mean or their share of each class.',
  formula: [
    tex`\hat y(x) = \frac{1}{k} \sum_{i \in N_k(x)} y_i`,
    tex`d(x, x_i) = \sqrt{\sum_j \left(\frac{x_j - x_{ij}}{s_j}\right)^2}`,
  ],
  where:
    '$N_k(x)$ holds the $k$ rows at the least distance $d$; $s_j$ is a column’s standard deviation, or 1 without standardizing. Categories count as dummies.',
  use: 'With a few inputs that all matter, and a pattern of no simple shape.',
  avoid: 'With many or irrelevant inputs, which make all rows about equally far apart.',
  read: 'Trust only the held-out scores, since a training row is its own nearest neighbour. A small $k$ follows noise, and a large one blurs the pattern.',
  sources: ['Cover and Hart (1967). Nearest neighbor pattern classification.'],
};

export const knn = defineLearner({
  keywords: 'kNN k-NN neighbors',
  guide,
  options: z
    .strictObject({
      kind: z.literal('knn'),
      k: z
        .int()
        .min(1)
        .max(1000)
        .default(5)
        .meta({ title: 'Neighbours', description: 'More neighbours give smoother predictions.' }),
      standardize: z
        .boolean()
        .default(true)
        .meta({ title: 'Standardize', description: 'Gives every input the same weight, whatever its unit.' }),
      seed: seedOption,
    })
    .meta({ title: 'Nearest neighbours', description: 'The mean, or the vote, of the most similar training rows.' }),
  targets: ['number', 'category'],
  space: () => ({ k: [1, 3, 5, 9, 15, 25, 40, 70] }),
  takesGaps: false,
  takesDesign: true,
  // Fitting is quick, but is always followed by predicting.
  cost: ({ rows, width }, { k }) => rows * (30 * width + searchCost(affordableRows(rows, width, k), width, k)),

  async fit({ target, rowCount, inputs, terms, intercept }, { k: asked, standardize, seed }, { work }) {
    const frame = { rowCount, inputs, terms, intercept };
    const design = designOf(frame).filter(({ term }) => term >= 0);
    const kept = affordableRows(rowCount, design.length, asked);
    const k = Math.min(asked, kept);
    if (rowCount * fullSearchCost(kept, design.length, k) > 2 * BUDGET) {
      throw new Problem(
        `Finding ${counted(k, 'neighbour')} for each of ${whole(rowCount)} rows would take minutes. Use fewer neighbours, inputs or rows.`,
      );
    }
    // In a random order, ties favour no end of a sorted file.
    const rows = shuffle(sequence(rowCount), randomStream(seed), kept).slice(0, kept);
    const unit = { frame, design, rows, standardize, k };
    const { axes, tree } = await runOne(work, buildIndex, unit, rowCount * (300 + 40 * design.length));

    const notes: string[] = [];
    const measured = new Set(axes.map(({ column }) => column.name));
    const constant = design.map(({ name }) => name).filter((name) => !measured.has(name));
    notes.push(...constantNotes(constant, ' in the distances'));
    if (k < asked) notes.push(`With ${counted(k, 'training row')}, each is a neighbour of every row.`);
    if (kept < rowCount) {
      notes.push(
        `Neighbours come from a random ${whole(kept)} of the ${whole(rowCount)} training rows, because searching them all would take too long. Fewer inputs allow more rows.`,
      );
    }
    const model: Model = { axes, tree, target: takeColumn(target, rows) };
    return { model, summary: { rows: rowCount, k, searchedRows: kept }, notes };
  },

  predict(model, frame, work) {
    const { points, width, k } = model.tree;
    // Each block copies the tree into the kernel's memory, so a larger tree gets larger blocks.
    const blockRows = Math.max(512, points.length >> 4);
    const cost = frame.rowCount * searchCost(points.length, width, k);
    return predictInBlocks(
      predictFromNeighbours,
      model,
      frame,
      { outputs: outputsOf(model.target), blockRows, cost },
      work,
    );
  },
});
