import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { knn } from '../../src/learners/knn';
import { NeighbourSearch } from '../../src/numeric/neighbours/search';
import { buildKdTree } from '../../src/numeric/neighbours/kd-tree';
import { randomStream } from '../../src/numeric/random';
import { numberColumn } from '../../src/table/column';
import { analyse } from '../support/tables';

const SHAPES = [(u) => u, (u) => Math.floor(3 * u), (u) => Number(u < 0.01), (u) => 2 ** (60 * u), () => 0.1];

test('the tree finds the distances that measuring every point finds', () => {
  const shapes = fc.oneof(
    fc.array(fc.constantFrom(...SHAPES), { minLength: 1, maxLength: 6 }),
    fc.array(
      fc.constantFrom(
        ...SHAPES,
        (u) => 1e9 + u,
        (u) => 1e-25 * u,
      ),
      { minLength: 10, maxLength: 14 },
    ),
    fc.constantFrom(1e-25, 1, 1e25).map((unit) => Array(12).fill((u) => unit * u)),
  );
  const property = fc.property(
    shapes,
    fc.integer({ min: 1, max: 2000 }),
    fc.nat(200),
    fc.nat(),
    (shaped, count, more, seed) => {
      const random = randomStream(seed);
      const k = Math.min(count, 1 + more);
      const columns = shaped.map((shape) => Float64Array.from({ length: count }, () => shape(random.uniform())));
      const search = new NeighbourSearch(finish(buildKdTree(columns, k)));
      for (let turn = 0; turn < 4; turn++) {
        const query = shaped.map((shape) => shape(random.uniform()) + (turn % 2) * random.uniform());
        const distance = (point) => columns.reduce((sum, values, j) => sum + (values[point] - query[j]) ** 2, 0);
        search.query.set(query);
        expect(search.run()).toBe(true);
        expect(new Set(search.found).size).toBe(k);
        const nearest = Float64Array.from({ length: count }, (_, point) => distance(point)).sort();
        const found = Float64Array.from(search.found, distance).sort();
        expect(found.every((value, i) => value <= nearest[i] * (1 + 1e-12))).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

const run = (data, learner) =>
  analyse(data, { kind: 'model', formula: 'y ~ .', learner: { kind: 'knn', ...learner }, predictions: true });

test('standardizing changes who is nearest, and a constant is named', async () => {
  const data = { a: [0, 10, 30, 100], b: [0, 1, 0, 1], same: [7, 7, 7, 7], y: [0, 2, 10, 50] };
  expect((await run(data, { k: 2, standardize: false })).predictions[0]).toBe(1);
  const { predictions, notes } = await run(data, { k: 2 });
  expect(predictions[0]).toBe(5);
  expect(notes.join()).toMatch(/“same” is constant/);
});

test('ties favour no end of a sorted file', async () => {
  const y = Array.from({ length: 2000 }, (_, row) => 2 * Number(row >= 1000));
  const { predictions } = await run({ x: y.map((_, row) => row % 2), y }, { k: 200 });
  expect(Math.abs(predictions[0] - 1)).toBeLessThan(0.3);
});

test('more neighbours than rows means all rows, with a note', async () => {
  const { predictions, notes } = await run({ x: [1, 2, 4], y: [1, 2, 6] }, { k: 9 });
  expect(predictions).toEqual([3, 3, 3]);
  expect(notes.join()).toMatch(/3 training rows/);
});

test('a long, wide table is thinned with a note, and a hopeless one refused', async () => {
  const fit = (rowCount, k) => {
    const random = randomStream(1);
    const values = new Float64Array(rowCount).map(() => random.uniform());
    const inputs = Array.from({ length: 20 }, (_, j) => numberColumn(`x${j}`, values));
    const training = { rowCount, inputs, terms: inputs.map((_, j) => [j]), intercept: true, target: inputs[0] };
    return knn.fit(training, { k, standardize: true, seed: 1 }, { work: startJob() });
  };
  const { summary, notes } = await fit(200_000, 5);
  expect(summary.searchedRows).toBeLessThan(100_000);
  expect(notes.join()).toMatch(/a random [\d,]+ of the 200,000 training rows/);
  await expect(fit(1_000_000, 1000)).rejects.toThrow(/would take minutes/);
});
