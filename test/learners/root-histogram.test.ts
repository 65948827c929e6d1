import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { binTrainingData } from '../../src/learners/trees/training';
import { growTree } from '../../src/learners/trees/grow';
import { CounterRandom } from '../../src/numeric/counter-random';
import { sequence } from '../../src/numeric/indices';
import { randomStream } from '../../src/numeric/random';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { makeColumn } from '../support/tables';
import { frameOf } from './support';

const ROWS = 5000;
const gappy = (seed, cell) => draws(seed, ROWS, (random) => (random.below(10) ? cell(random) : null));

function treesOn(binnedData, { maxDepth, rate }, shrinkage) {
  const target = { ...binnedData.target, values: binnedData.target.values.slice() };
  const plan = {
    ...binnedData,
    target,
    columnsPerSplit: 4,
    maxDepth,
    minSplit: 0,
    minLeaf: 5,
    votes: false,
    shrinkage,
  };
  return times(40, (round) => {
    const sample = { rows: sequence(ROWS), weights: new Float32Array(ROWS).fill(1) };
    const { tree, leafOf } = finish(growTree(plan, sample, new CounterRandom(randomStream(round))));
    leafOf.forEach((leaf, row) => (target.values[row] -= rate * tree.leaves[leaf]));
    target.largest = target.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return tree;
  });
}

test('trees whose roots follow from the last are those that read every row', async () => {
  const shape = fc.record({
    seed: fc.nat(1000),
    maxDepth: fc.integer({ min: 1, max: 5 }),
    rate: fc.constantFrom(0.01, 0.3, 1),
    outlier: fc.constantFrom(0, 1e4),
  });
  const agrees = fc.asyncProperty(shape, async ({ seed, outlier, ...settings }) => {
    const columns = {
      dense: gappy(seed, (random) => random.uniform()),
      tied: gappy(seed + 1, (random) => random.below(5)),
      sparse: draws(seed + 2, ROWS, (random) => (random.below(9) ? 0 : random.uniform())),
      kind: gappy(seed + 3, (random) => 'abcde'[random.below(5)]),
    };
    const y = draws(seed + 4, ROWS, (random, row) =>
      row
        ? random.uniform() + columns.dense[row] * columns.tied[row] + columns.sparse[row] + (columns.kind[row] === 'b')
        : outlier,
    );
    const { binnedData } = await binTrainingData({ ...frameOf(columns), target: makeColumn('y', y) }, 1, startJob());
    const read = treesOn(binnedData, settings, undefined);
    for (const [round, { nodes, leaves }] of treesOn(binnedData, settings, settings.rate).entries()) {
      expect(nodes).toEqual(read[round].nodes);
      expect([...leaves]).toEqual(Array.from(read[round].leaves, (leaf) => expect.closeTo(leaf, 9)));
    }
  });
  await fc.assert(agrees, { seed: 1, numRuns: 25 });
});
