import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesIn } from '../../src/core/memory';
import { finish } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { forest } from '../../src/learners/forest';
import { binFrame, learnBinning } from '../../src/learners/trees/binned';
import { binEdgesOf } from '../../src/learners/trees/edges';
import { growTree } from '../../src/learners/trees/grow';
import { treeTargetOf } from '../../src/learners/trees/target';
import { findLeaves } from '../../src/learners/trees/leaves';
import { WINDOW } from '../../src/learners/trees/node';
import { CounterRandom } from '../../src/numeric/counter-random';
import { countBelow, sequence } from '../../src/numeric/indices';
import { randomStream } from '../../src/numeric/random';
import { takeFrame } from '../../src/table/frame';
import { draws } from '../support/draws';
import { sum, times } from '../support/lists';
import { makeColumn } from '../support/tables';
import { fitterOf, frameOf, rmse } from './support';

const fit = fitterOf(forest);

describe('bins', () => {
  const edges = (values) => finish(binEdgesOf(Float64Array.from(values)));

  test('tell apart any 255 values', () => {
    const anyValues = fc.array(fc.double({ noDefaultInfinity: true, noNaN: true }), { maxLength: 255, size: 'max' });
    fc.assert(
      fc.property(anyValues, (values) => {
        const found = edges([...values, NaN]);
        const distinct = [...new Set(values)].sort((a, b) => a - b);
        expect(distinct.map((value) => countBelow(found, value))).toEqual(distinct.map((_, rank) => rank));
      }),
      { seed: 1, examples: [[[1, 1 + 2 ** -52, 1 + 2 ** -51, -1.7e308, 1.7e308, 5e-324, 0]]] },
    );
  });

  test.each([5000, 300_000])('are all used beside a heavy tie and an outlier, in %i rows', (rows) => {
    const values = draws(1, rows, (random, row) => (row === 7 ? 1e12 : row % 10 ? 0 : random.uniform() - 0.5));
    const found = edges(values);
    const binOf = (value) => countBelow(found, value);
    const sizes = new Int32Array(255);
    for (const value of values) sizes[binOf(value)]++;
    expect(found).toHaveLength(254);
    expect(sizes[binOf(1e12)]).toBe(1);
    expect(sizes[binOf(0)]).toBeLessThan(0.9001 * rows);
    expect(Math.max(...sizes.filter((_, bin) => bin !== binOf(0)))).toBeLessThan(rows / 10 / 100);
  });

  test('resolve a long tail', async () => {
    const x = draws(1, 20_000, (random) => random.uniform() ** -0.5);
    const { fitted } = await fit({ x }, x, { minSplit: 2 });
    const tail = x.map((value) => (value > 16 && value < 40 ? value : undefined));
    expect(Math.max(...tail.map((value, row) => (value ? Math.abs(fitted[0][row] / value - 1) : 0)))).toBeLessThan(0.1);
  });
});

describe('a tree', () => {
  function impurity(rows, y, weights) {
    const weight = sum(rows.map((row) => weights[row]));
    const parts = typeof y[0] === 'number' ? [y] : [...new Set(y)].map((label) => y.map((it) => Number(it === label)));
    const squares = parts.map((part) => {
      const mean = sum(rows.map((row) => weights[row] * part[row])) / weight;
      return sum(rows.map((row) => weights[row] * (part[row] - mean) ** 2));
    });
    return sum(squares);
  }

  /** Every way to split a column: by threshold with gaps on either side, or by subset. */
  function testsOf(cells) {
    const values = [...new Set(cells)];
    if (values.some((value) => typeof value === 'string'))
      return times(2 ** values.length, (subset) => (row) => (subset >> values.indexOf(cells[row])) & 1);
    return values.flatMap((cut) =>
      [true, false].map((gap) => (row) => (cells[row] === null ? gap : cells[row] <= cut)),
    );
  }

  /** The impurity that is left after greedy splits, found by trying them all. */
  function leftByBruteForce(columns, rows, y, weights, depth, minLeaf) {
    let best;
    for (const cells of depth ? Object.values(columns) : []) {
      const levels = new Set(rows.map((row) => cells[row])).size;
      const hasSubsets = cells.includes('c');
      const charge = hasSubsets ? (impurity(rows, y, weights) * (levels - 2)) / (rows.length - 1) : 0;
      for (const goesLeft of testsOf(cells)) {
        const halves = [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
        if (halves.some((half) => sum(half.map((row) => weights[row])) < minLeaf)) continue;
        const left = charge + sum(halves.map((half) => impurity(half, y, weights)));
        if (!best || left < best.left) best = { left, halves };
      }
    }
    if (!best) return impurity(rows, y, weights);
    return sum(best.halves.map((half) => leftByBruteForce(columns, half, y, weights, depth - 1, minLeaf)));
  }

  test.each([
    { rows: 40, classes: 0, depth: 3, minLeaf: 1 },
    { rows: 900, classes: 0, depth: 4, minLeaf: 25 },
    { rows: 9000, classes: 0, depth: 3, minLeaf: 1 },
    { rows: 300, classes: 2, depth: 2, minLeaf: 1 },
    { rows: 900, classes: 3, depth: 2, minLeaf: 1 },
    { rows: 300, classes: 5, depth: 2, minLeaf: 20 },
  ])('splits as brute force does: %o', async ({ rows, classes, depth, minLeaf }) => {
    for (let seed = 0; seed < 40; seed += 10) {
      const gappy = (offset, make) => draws(seed + offset, rows, (random) => (random.below(8) ? make(random) : null));
      const columns = {
        dense: gappy(0, (random) => random.below(25)),
        sparse: gappy(1, (random) => (random.below(8) ? 3 : random.below(6))),
        dummy: draws(seed + 2, rows, (random) => Number(random.below(5) === 0)),
        kind: gappy(3, (random) => 'abc'[random.below(classes > 2 ? 2 : 3)]),
      };
      const y = draws(seed + 4, rows, (random) => (classes ? `c${random.below(classes)}` : random.uniform()));
      const weights = Float32Array.from(draws(seed + 5, rows, (random) => 1 + random.below(12) / 4));
      const frame = frameOf(columns);
      const binned = await binFrame(frame, await learnBinning(frame, startJob()), startJob());
      const target = treeTargetOf(makeColumn('y', y));
      const limits = { columnsPerSplit: 4, maxDepth: depth, minSplit: 2, minLeaf, votes: false };
      const plan = { binned, binCounts: [25, 6, 2, 3], target, ...limits };
      const sample = { rows: sequence(rows), weights };
      const { tree, leafOf, gains } = finish(growTree(plan, sample, new CounterRandom(randomStream(seed))));

      const all = times(rows, (row) => row);
      const inLeaves = [...new Set(leafOf)].map((leaf) => all.filter((row) => leafOf[row] === leaf));
      const left = sum(inLeaves.map((leaf) => impurity(leaf, y, weights)));
      expect(left).toBeCloseTo(leftByBruteForce(columns, all, y, weights, depth, minLeaf), 8);
      expect(sum(gains) * (classes === 2 ? 2 : 1)).toBeCloseTo(impurity(all, y, weights) - left, 8);
      const reached = new Int32Array(rows);
      finish(findLeaves(tree, binned, sequence(rows), reached));
      expect(reached).toEqual(leafOf);
    }
  });
});

describe('a forest', () => {
  const rows = 600;
  const mixed = {
    a: draws(1, rows),
    b: draws(2, rows, (random) => (random.below(6) ? random.below(400) : null)),
    group: draws(3, rows, (random) => (random.below(9) ? `g${random.below(7)}` : null)),
    noise: draws(4, rows),
  };
  const signal = draws(5, rows, (random, row) => 4 * mixed.a[row] + 2 * (mixed.group[row] === 'g3') + random.uniform());
  const targets = {
    number: signal,
    'two classes': signal.map((value) => (value > 2.5 ? 'high' : 'low')),
    'many classes': signal.map((value) => `c${Math.floor(value)}`),
  };

  describe.each(Object.keys(targets))('for %s', (kind) => {
    test('predicts its training rows, or some of them, as it said', async () => {
      const { fitted, frame, predict } = await fit(mixed, targets[kind], { minLeaf: 2 });
      expect(await predict(frame)).toEqual(fitted);
      expect(await predict(takeFrame(frame, Int32Array.of(17)))).toEqual(fitted.map((all) => all.slice(17, 18)));
      if (kind !== 'number')
        for (let row = 0; row < rows; row++) expect(sum(fitted.map((p) => p[row]))).toBeCloseTo(1, 12);
    });

    test('grows the same trees inside a fold, and others from another seed', async () => {
      const { model } = await fit(mixed, targets[kind], { importance: 'permutation' });
      const inFold = await fit(mixed, targets[kind], {}, { reported: false });
      expect(inFold).toMatchObject({ model, fitted: undefined, outOfBag: undefined });
      expect((await fit(mixed, targets[kind], { seed: 2 })).model).not.toEqual(model);
    });

    test.each(['impurity', 'permutation'])('ranks inputs by %s', async (method) => {
      const { importance } = (await fit(mixed, targets[kind], { importance: method, columnsPerSplit: 2 })).summary;
      expect(sum(Object.values(importance))).toBeCloseTo(1, 12);
      expect(importance.a).toBeGreaterThan(0.5);
      expect(importance.noise).toBeLessThan(method === 'impurity' ? 0.2 : 0.02);
    });

    test('is blind to the units of its inputs', async () => {
      const rescale = (cells, factor) => cells.map((cell) => cell && cell * factor);
      const rescaled = { ...mixed, a: rescale(mixed.a, 1e-14), b: rescale(mixed.b, 0.3048) };
      expect((await fit(rescaled, targets[kind])).outOfBag).toEqual((await fit(mixed, targets[kind])).outOfBag);
    });
  });

  test('keeps the digits of a large target with a tiny spread', async () => {
    const steps = signal.map((value) => Math.round(100 * value));
    const small = await fit(mixed, steps);
    const large = await fit(
      mixed,
      steps.map((value) => 1e9 + value / 2 ** 16),
    );
    const restored = Array.from(large.outOfBag[0], (value) => (value - 1e9) * 2 ** 16);
    expect(rmse(small.outOfBag[0], restored)).toBeLessThan(0.01);
  });

  test('finds a fine pattern beside a huge outlier', async () => {
    const [odd, x] = [times(2000, (row) => Number(row < 30)), times(2000, (row) => row % 8)];
    const y = x.map((value, row) => (odd[row] ? 1e18 : Number(value > 4)));
    const { fitted } = await fit({ odd, x }, y, { columnsPerSplit: 2, maxDepth: 2 });
    expect(rmse(fitted[0].slice(30), y.slice(30))).toBe(0);
  });

  test.each([0, 3])('reads all of a node that is larger than its window, with %i classes', async (classes) => {
    const count = 2 * WINDOW;
    const late = times(count, (row) => Number(row >= count - 9000));
    const columns = {
      ...Object.fromEntries(times(5, (at) => [`x${at}`, times(count, (row) => (row >> at) % 4)])),
      late,
    };
    const y = classes ? { ...makeColumn('y', ['a', 'b', 'c']), codes: Int32Array.from(late) } : late;
    const { summary } = await fit(columns, y, { trees: 12, maxDepth: 1, columnsPerSplit: 2 });
    expect(summary.importance.late).toBeGreaterThan(0.99);
  });

  test('gives the same forests when several grow at once on one thread', async () => {
    const fits = Object.values(targets).map((y) => async () => (await fit(mixed, y, { trees: 300 })).outOfBag);
    const together = await Promise.all(fits.map((start) => start()));
    for (const [at, start] of fits.entries()) expect(await start()).toEqual(together[at]);
  });

  test('scores noise as noise out of bag, and leaves rows that every tree saw unscored', async () => {
    const y = draws(9, rows);
    const { fitted, outOfBag } = await fit(mixed, y, { minSplit: 2 });
    expect(rmse(fitted[0], y)).toBeLessThan(0.15);
    expect(rmse(outOfBag[0], y)).toBeGreaterThan(Math.sqrt(1 / 12));
    const [single] = (await fit(mixed, y, { trees: 1 })).outOfBag;
    expect(single.filter(Number.isNaN).length / rows).toBeCloseTo(1 - 1 / Math.E, 1);
  });

  test('learns where gaps go, and otherwise sends them the way of most rows', async () => {
    const x = times(200, (row) => row % 10);
    const atGap = async (cells, y) => (await (await fit({ x: cells }, y)).predict(frameOf({ x: [null] })))[0][0];
    for (const rare of [0, 9]) {
      const y = x.map((value) => Number(value === rare));
      expect(await atGap(x, y)).toBe(0);
      expect(await atGap([...x, ...Array(20).fill(null)], [...y, ...Array(20).fill(1)])).toBe(1);
    }
  });

  test('looks past constant inputs and splits that gain nothing yet', async () => {
    const constants = Object.fromEntries(times(30, (at) => [`flat${at}`, Array(200).fill(at)]));
    const [a, b] = [times(200, (row) => row % 2), times(200, (row) => (row >> 1) % 2)];
    const y = a.map((value, row) => value ^ b[row]);
    expect((await fit({ ...constants, a, b }, y, { columnsPerSplit: 1 })).fitted).toEqual([Float64Array.from(y)]);
  });

  test('gives an absent class no probability', async () => {
    const target = {
      type: 'category',
      name: 'y',
      levels: ['a', 'b', 'c'],
      codes: sequence(40).map((i) => 2 * (i % 2)),
    };
    const { fitted } = await fit({ x: Array.from(target.codes) }, target);
    expect(fitted.map((shares) => [shares[0], shares[1]])).toEqual([
      [1, 0],
      [0, 0],
      [0, 1],
    ]);
  });

  test('fits one row, or a constant target, with no importance to share', async () => {
    expect(await fit({ x: [1] }, [0.1])).toMatchObject({ fitted: [Float64Array.of(0.1)] });
    expect((await fit({ x: [1, 2, 3] }, [7, 7, 7])).summary.importance).toEqual({ x: null });
  });

  test('uses a category of a thousand levels when it matters, and is not misled when it does not', async () => {
    const [x, noise] = [draws(1, 8000), draws(2, 8000)];
    const levels = draws(3, 8000, (random) => random.below(1000));
    const code = levels.map((level) => `L${level}`);
    const effects = draws(4, 1000);
    const plain = x.map((value, row) => value + noise[row]);
    const error = async (columns, y) => rmse((await fit(columns, y, { columnsPerSplit: 2 })).outOfBag[0], y);
    expect(await error({ x, code }, plain)).toBeLessThan(1.03 * (await error({ x, other: draws(5, 8000) }, plain)));
    const shifted = plain.map((value, row) => value + 4 * effects[levels[row]]);
    expect(await error({ x, code }, shifted)).toBeLessThan(0.45);
  });

  test('takes no more memory for ten classes than for a number', async () => {
    const y = draws(8, rows, (random) => random.below(10));
    const bytes = async (target) => bytesIn((await fit(mixed, target, { minSplit: 2 })).model);
    expect(await bytes(y.map(String))).toBeLessThan(await bytes(y));
  });

  test('refuses what would not fit in memory', async () => {
    const columns = { a: draws(1, 30_000), b: draws(2, 30_000) };
    await expect(fit(columns, draws(3, 30_000), { trees: 10_000, minSplit: 2 })).rejects.toThrow(/limit is 1.5 GB/);
    await expect(fit(columns, times(30_000, String))).rejects.toThrow(/30,000 classes/);
  });

  test('stops when cancelled', async () => {
    const stop = new AbortController();
    const work = startJob({ signal: stop.signal, onProgress: (share) => share > 0.2 && stop.abort() });
    await expect(fit(mixed, signal, { trees: 500 }, { work })).rejects.toMatchObject({ name: 'Cancelled' });
  });
});
