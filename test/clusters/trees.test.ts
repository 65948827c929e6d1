import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allPairs } from '../../src/clusters/distances';
import { treeTask } from '../../src/clusters/tree';
import { agglomerate } from '../../src/clusters/tree/agglomerate';
import { boruvkaLinkage } from '../../src/clusters/tree/boruvka';
import { nearestNeighbourChain } from '../../src/clusters/tree/nearest-neighbour-chain';
import { LanceWilliams } from '../../src/clusters/tree/lance-williams';
import { cutTree, hierarchyOf } from '../../src/clusters/tree/tree';
import { finish } from '../../src/core/work';
import { cutsOf, fold, childMergesOf } from '../../src/ui/blocks/dendrogram/fold';
import { times } from '../support/lists';
import { analyse } from '../support/tables';
import answers from './answers/ties.json';
import { blobs, check, euclidean, expectClose, mean, meanRow, pointsOf, seeds } from './support';

const across = (a, b) => a.flatMap((p) => b.map((q) => euclidean(p, q)));
const DEFINITIONS = {
  single: (a, b) => Math.min(...across(a, b)),
  complete: (a, b) => Math.max(...across(a, b)),
  average: (a, b) => mean(across(a, b)),
  centroid: (a, b) => euclidean(meanRow(a), meanRow(b)),
  ward: (a, b) => Math.sqrt(2 / (1 / a.length + 1 / b.length)) * euclidean(meanRow(a), meanRow(b)),
};

function bruteHeights(rows, linkage) {
  let groups = rows.map((row) => [row]);
  return times(rows.length - 1, () => {
    const pairs = groups.flatMap((a, i) =>
      groups.slice(0, i).map((b) => ({ a, b, height: DEFINITIONS[linkage](a, b) })),
    );
    const { a, b, height } = pairs.reduce((best, pair) => (pair.height < best.height ? pair : best));
    groups = [...groups.filter((group) => group !== a && group !== b), [...a, ...b]];
    return height;
  });
}

const treeFrom = (distances, linkage) => finish(treeTask.run({ distances, linkage }));

test('single linkage by rounds finds the tree that Prim’s algorithm does, among ties and copies too', () => {
  const sizes = [fc.integer({ min: 2, max: 1500 }), fc.constantFrom(1, 2, 3, 12), fc.constantFrom(0, 1, 20)];
  return check(
    fc.property(seeds, ...sizes, (seed, count, width, grain) => {
      const rows = blobs(seed, count, width).map((row) => row.map((x) => (grain ? Math.round(x / grain) : x)));
      const [found, expected] = [finish(boruvkaLinkage(pointsOf(rows))), treeFrom(pointsOf(rows), 'single')];
      expect(found.heights).toEqual(expected.heights);
      const isClear = (k) => expected.heights[count - k] > expected.heights[count - k - 1];
      for (const k of [2, 3, 7, 40].filter(isClear)) expect(cutTree(found, k)).toEqual(cutTree(expected, k));
    }),
  );
});

test.each(Object.keys(DEFINITIONS))('%s linkage follows its definition, from points or from pairs', (linkage) => {
  return check(
    fc.property(seeds, fc.integer({ min: 2, max: 36 }), fc.integer({ min: 1, max: 9 }), (seed, count, width) => {
      const rows = blobs(seed, count, width);
      const expected = bruteHeights(rows, linkage);
      expectClose(treeFrom(pointsOf(rows), linkage).heights, expected);
      expectClose(treeFrom(finish(allPairs(pointsOf(rows))), linkage).heights, expected);
    }),
    15,
  );
});

test.each(['ward', 'centroid'])('single precision hides no neighbour from %s linkage', (linkage) => {
  for (const apart of [1e2, 1e4, 1e7]) {
    const points = pointsOf(blobs(apart, 300, 5, 4, apart));
    const exact = finish(agglomerate(300, new LanceWilliams(points, linkage)));
    expectClose(treeFrom(points, linkage).heights, [...exact.heights], 1e-7);
  }
});

test.each(['complete', 'average', 'ward'])('the chain finds the same %s tree', (linkage) => {
  return check(
    fc.property(seeds, fc.integer({ min: 6, max: 200 }), (seed, count) => {
      const points = pointsOf(blobs(seed, count, 3), { kind: 'manhattan' });
      const chained = finish(nearestNeighbourChain(count, new LanceWilliams(points, linkage)));
      const inOrder = hierarchyOf(finish(agglomerate(count, new LanceWilliams(points, linkage))));
      expectClose(chained.heights, [...inOrder.heights]);
      expect(cutTree(chained, 5)).toEqual(cutTree(inOrder, 5));
    }),
    10,
  );
});

test.each([...Object.keys(DEFINITIONS), 'divisive'])('%s linkage joins thousands of copies at height 0', (linkage) => {
  const { heights, ...tree } = treeFrom(pointsOf(times(2100, (i) => [i % 3, 0.5 * (i % 3)])), linkage);
  expect(heights.filter((height) => height > 0).length).toBe(2);
  expect([...cutTree(tree, 3)]).toEqual(times(2100, (i) => i % 3));
});

test.each([
  ...Object.keys(answers.manhattan).map((linkage) => [linkage, 'manhattan', answers.tied]),
  ...Object.keys(answers.gower).map((linkage) => [linkage, 'gower', answers.mixed]),
])('%s linkage on %s distances agrees with R, ties included', async (linkage, distance, data) => {
  const options = { kind: 'hierarchical', columns: Object.keys(data), k: 5, linkage, distance, standardize: false };
  const result = await analyse(data, options);
  expectClose(result.heights, answers[distance][linkage].heights);
  expect(result.clusters).toEqual(answers[distance][linkage].clusters);
  if (linkage === 'average' && distance === 'gower') expectClose([result.copheneticCorrelation], [answers.cophenetic]);
});

test('a folded dendrogram covers every leaf once, and its cuts give their numbers back', () => {
  for (const [count, linkage] of [
    [2, 'ward'],
    [50, 'average'],
    [3000, 'single'],
  ]) {
    const tree = treeFrom(pointsOf(blobs(3, count, 2)), linkage);
    const block = { ...tree, heights: [...tree.heights], mostClusters: count };
    const { tips } = fold(block, childMergesOf(block), count - 2);
    expect(tips.length).toBe(count > 64 ? 32 : count);
    expect([...tips.map(({ start }) => start), count]).toEqual([0, ...tips.map(({ end }) => end)]);
    const { heightFor, countAt } = cutsOf(block);
    for (const k of [1, 2, count]) expect(countAt(heightFor(k))).toBe(k);
  }
});
