import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { frameOf, fromCounts, FULL, grow } from './support';

const STUMP = { ...FULL, maxDepth: 1 };

function noisy(seed, rows) {
  const [a, b, noise] = [1, 2, 3].map((part) => draws(10 * seed + part, rows));
  return { a, b, y: a.map((value, row) => 3 * Number(value > 0.5) + b[row] + noise[row]) };
}

describe('twoing', () => {
  // Gini would rather set the large class k0 apart. Twoing would rather halve the rows.
  const table = fromCounts({ p: [40, 0, 0, 0], q: [0, 10, 0, 0], r: [0, 0, 25, 0], s: [0, 0, 0, 25] });

  test('scores a split as pL pR / 4 times the squared distance between the sides', async () => {
    // Half of 100 rows go each way, and the sides share no class: 100 × 0.25 / 4 × 2².
    const { root } = await grow(table, { ...STUMP, criterion: 'twoing' });
    expect(root.split).toMatchObject({ levels: ['p', 'q'], improvement: 25 });
    // 100 × 0.705 before, and 60 - (10² + 25² + 25²) / 60 after.
    const gini = (await grow(table, STUMP)).root.split;
    expect(gini).toMatchObject({ levels: ['p'], improvement: expect.closeTo(70.5 - 37.5, 10) });
  });

  test('scores sides that share classes', async () => {
    // Shares of 0.6, 0.3, 0.1 against 0.1, 0.3, 0.6, with 10 rows against 30: 40 × (3 / 16) / 4 × 1².
    const { root } = await grow(fromCounts({ p: [6, 3, 1], q: [3, 9, 18] }), { ...STUMP, criterion: 'twoing' });
    expect(root.split.improvement).toBeCloseTo(1.875, 12);
  });
});

describe('pruning', () => {
  const squares = ({ rows, spread }) => rows * spread * spread;
  /** The least risk plus price for each leaf of any subtree, by trying both at every node. */
  const leastCost = (node, price) =>
    Math.min(
      squares(node) + price,
      node.children ? leastCost(node.children.left, price) + leastCost(node.children.right, price) : Infinity,
    );

  test('each row of the cp table is the cheapest subtree over its whole range of prices', async () => {
    const property = fc.asyncProperty(fc.nat(1000), fc.integer({ min: 2, max: 80 }), async (seed, rows) => {
      const { root, cpTable } = await grow(noisy(seed, rows), FULL);
      cpTable.forEach(({ cp, splits, relativeError }, i) => {
        for (const price of [cp, cpTable[i - 1]?.cp ?? 1])
          expect(leastCost(root, price * squares(root)) / squares(root)).toBeCloseTo(
            relativeError + price * (splits + 1),
            9,
          );
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('leaving out one row at a time gives the error of trees grown without it', async () => {
    const { a, y } = noisy(1, 24);
    const { cpTable, rootError } = await grow({ a, y }, { ...STUMP, folds: 24 });
    const losses = [];
    for (const row of y.keys()) {
      const { predict } = await grow({ a: a.toSpliced(row, 1), y: y.toSpliced(row, 1) }, STUMP);
      losses.push(((await predict(frameOf({ a: [a[row]] })))[0][0] - y[row]) ** 2);
    }
    const mean = losses.reduce((sum, loss) => sum + loss) / 24;
    const variance = losses.reduce((sum, loss) => sum + (loss - mean) ** 2, 0) / 24;
    expect(cpTable[1].crossValidatedError * rootError).toBeCloseTo(mean, 10);
    expect(cpTable[1].standardError * rootError).toBeCloseTo(Math.sqrt(variance / 24), 10);
  });

  test('prunes at the least error, by one standard error, and to a number of leaves', async () => {
    const fit = (more) => grow(noisy(2, 300), { ...FULL, minLeaf: 4, folds: 10, ...more });
    const { cpTable, leaves } = await fit({ prune: 'minimum' });
    const least = cpTable.toSorted((p, q) => p.crossValidatedError - q.crossValidatedError)[0];
    const close = cpTable.find((row) => row.crossValidatedError <= least.crossValidatedError + least.standardError);
    expect(leaves).toBe(least.splits + 1);
    expect(close.splits).toBeLessThan(least.splits);
    expect(await fit({ prune: 'oneSe' })).toMatchObject({ leaves: close.splits + 1, cpTable });
    expect(await fit({ maxLeaves: cpTable[7].splits + 1 })).toMatchObject({ leaves: cpTable[7].splits + 1, cpTable });
    await expect(fit({ prune: 'oneSe', folds: 0 })).rejects.toThrow('needs folds');
  });

  test('fills a limit on leaves that falls inside a step of pruning', async () => {
    const fit = (more) => grow(noisy(2, 300), { ...FULL, minLeaf: 4, ...more });
    const sizes = (await fit()).cpTable.map(({ splits }) => splits + 1);
    const between = [...Array(sizes.at(-1)).keys()].slice(1).filter((size) => !sizes.includes(size));
    expect(between.length).toBeGreaterThan(2);
    for (const maxLeaves of between) expect((await fit({ maxLeaves })).leaves).toBe(maxLeaves);
  });

  test('stops at a node that is pure enough', async () => {
    const table = fromCounts({ p: [9, 0], q: [0, 1] });
    expect((await grow(table, { ...FULL, purity: 0.9 })).leaves).toBe(1);
    expect((await grow(table, { ...FULL, purity: 0.91 })).leaves).toBe(2);
  });
});

test('parts neighbouring doubles', async () => {
  const { predict } = await grow({ x: [1, 1 + Number.EPSILON], y: [0, 1] }, FULL);
  expect([...(await predict())[0]]).toEqual([0, 1]);
});

test('a gap follows the surrogate, reversed if need be, and then the majority', async () => {
  const x = times(10, (row) => row);
  const { predict, root } = await grow({ x, twin: x.map((value) => -value), y: x.map((v) => Number(v > 3)) }, FULL);
  expect(root.split.surrogates.twin).toEqual({
    rank: 1,
    threshold: -3.5,
    reversed: true,
    agreement: 1,
    adjustedAgreement: 1,
  });
  expect([...(await predict(frameOf({ x: [null, null, null], twin: [0, -9, null] })))[0]]).toEqual([0, 1, 1]);
});

test('says when it cannot try every subset, and still finds a plain one', async () => {
  const counts = Object.fromEntries(
    times(30, (i) => [`v${i}`, times(3, (k) => (k === i % 3 ? 2 + 4 * Number(k === 1) : 0))]),
  );
  const { root, notes } = await grow(fromCounts(counts), STUMP);
  expect(root.children.right.counts).toEqual({ k0: 0, k1: 60, k2: 0 });
  expect(notes[0]).toContain('not every subset');
});

test('a tree of 60,000 leaves predicts with all of them, and lists few', async () => {
  const columns = noisy(3, 60_000);
  const { leaves, summary, notes, predict } = await grow(columns, FULL);
  expect(leaves).toBe(60_000);
  expect((await predict())[0]).toEqual(Float64Array.from(columns.y));
  const below = (node) =>
    node.children ? below(node.children.left) + below(node.children.right) : (node.hiddenLeaves ?? 1);
  expect(below(summary.root)).toBe(60_000);
  expect(JSON.stringify(summary).length).toBeLessThan(1e6);
  expect(notes.join()).toContain('60,000 leaves, too many to list');
});

test('a tree that peels off one row at a time reaches the greatest depth', async () => {
  const { depth, root } = await grow({ x: times(1200, (row) => row), y: times(1200, (row) => row % 2) }, FULL);
  expect(depth).toBe(1000);
  expect(structuredClone(root).rows).toBe(1200);
});
