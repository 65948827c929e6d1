import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { ApproximateSearch } from '../../src/numeric/neighbours/approximate';
import { checkGraphSize, neighbourGraph } from '../../src/numeric/neighbours/graph';
import { buildKdTree } from '../../src/numeric/neighbours/kd-tree';
import { NeighbourSearch } from '../../src/numeric/neighbours/search';
import { uniformColumns } from '../maps/support';
import { times } from '../support/lists';
import { near } from '../support/near';

test.each([2, 12])('a graph in %i columns lists each point’s nearest others in order', async (width) => {
  const columns = uniformColumns(1, 700, width);
  const { graph, index } = await neighbourGraph(columns, 6, startJob());
  expect(index.isExact).toBe(true);
  for (const i of [0, 333, 699]) {
    const apart = times(700, (j) => Math.hypot(...columns.map((values) => values[i] - values[j])));
    const nearest = [...apart.keys()].sort((a, b) => apart[a] - apart[b]).slice(1, 7);
    expect([...graph.points.subarray(6 * i, 6 * i + 6)]).toEqual(nearest);
    expect([...graph.distances.subarray(6 * i, 6 * i + 6)]).toEqual(near(nearest.map((j) => apart[j])));
  }
});

test('the approximate search finds most of the nearest, even among points with no structure', () => {
  const tree = finish(buildKdTree(uniformColumns(2, 50_000, 24), 10));
  const [exact, approximate] = [new NeighbourSearch(tree), new ApproximateSearch(tree)];
  let found = 0;
  for (const query of uniformColumns(3, 24, 100)) {
    for (const search of [exact, approximate]) {
      search.query.set(query);
      expect(search.run()).toBe(true);
    }
    found += approximate.found.filter((point) => exact.found.includes(point)).length;
  }
  expect(found / 1000).toBeGreaterThan(0.9);
});

test('a graph too large to hold is refused', () =>
  expect(() => checkGraphSize('t-SNE', 300_000, 90)).toThrow('each of 300,000 rows, and the limit is 222,222'));
