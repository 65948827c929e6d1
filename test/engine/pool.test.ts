import { expose } from 'comlink';
import { afterEach, expect, test, vi } from 'vitest';
import { Cancelled, Problem } from '../../src/core/problem';
import { defineTask, runAll } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { Pool } from '../../src/engine/pool';
import { createRunner } from '../../src/engine/runner';

const pools = [];
afterEach(() => pools.splice(0).forEach((pool) => pool.close()));

/** A pool whose workers are runners on this thread, behind real message ports. */
function poolOf(size) {
  const workers = [];
  const pool = new Pool(size, (fail) => {
    const { port1, port2 } = new MessageChannel();
    expose(createRunner(), port2);
    const worker = { fail, isTerminated: false };
    workers.push(worker);
    const terminate = () => {
      worker.isTerminated = true;
      port1.close();
    };
    return { endpoint: port1, terminate };
  });
  pools.push(pool);
  return { pool, workers };
}

const batch = (units, shared) => ({ units, count: units.length, shared, cost: Infinity });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const until = (holds) => vi.waitUntil(holds, { timeout: 120_000 });

let started = 0;
const scaled = defineTask('test.scaled', async (unit, factor) => {
  await sleep(unit);
  if (unit === 13) throw new Problem('Unlucky.');
  if (unit === 14) throw new Problem('Curable.').withRemedy({ label: 'Use 7', options: { unit: 7 } });
  return unit * factor;
});
const spin = defineTask('test.spin', function* () {
  started++;
  for (;;) yield 0.5;
});
const deaf = defineTask('test.deaf', () => new Promise(() => started++));

test('outputs keep the order of their units, whichever finishes first', async () => {
  const { pool, workers } = poolOf(3);
  const shares = [];
  const work = startJob({ pool, onProgress: (share) => shares.push(share) });
  expect(await runAll(work, scaled, batch([40, 1, 20, 2, 0], 10))).toEqual([400, 10, 200, 20, 0]);
  expect(workers).toHaveLength(3);
  expect(shares).toEqual([0.2, 0.4, 0.6, 0.8, 1]);
});

test('cheap work starts no worker', async () => {
  const { pool, workers } = poolOf(2);
  expect(await runAll(startJob({ pool }), scaled, { ...batch([1, 2], 3), cost: 1000 })).toEqual([3, 6]);
  expect(workers).toEqual([]);
});

test('a problem in a unit keeps its message, and the pool goes on', async () => {
  const { pool } = poolOf(2);
  await expect(runAll(startJob({ pool }), scaled, batch([1, 13, 2], 1))).rejects.toMatchObject({
    name: 'Problem',
    message: 'Unlucky.',
  });
  expect(await runAll(startJob({ pool }), scaled, batch([5], 2))).toEqual([10]);
});

test('a problem keeps its remedy on the way from a worker', async () => {
  await expect(runAll(startJob({ pool: poolOf(1).pool }), scaled, batch([14], 1))).rejects.toMatchObject({
    name: 'Problem',
    message: 'Curable.',
    remedy: { label: 'Use 7', options: { unit: 7 } },
  });
});

async function cancelled(task, pool) {
  started = 0;
  const controller = new AbortController();
  const running = runAll(startJob({ pool, signal: controller.signal }), task, batch([0, 1, 2], undefined));
  await until(() => started === 1);
  controller.abort();
  await expect(running).rejects.toBeInstanceOf(Cancelled);
  expect(await runAll(startJob({ pool }), scaled, batch([1], 7))).toEqual([7]);
  expect(started).toBe(1);
}

test('cancelling stops an endless unit at a yield, and drops those that wait', async () => {
  await cancelled(spin, poolOf(1).pool);
});

test('cancelling replaces a worker that does not stop', async () => {
  const { pool, workers } = poolOf(1);
  await cancelled(deaf, pool);
  expect(workers.map(({ isTerminated }) => isTerminated)).toEqual([true, false]);
});

test('a worker that dies fails one batch with a plain message', async () => {
  const { pool, workers } = poolOf(1);
  const running = runAll(startJob({ pool }), deaf, batch([0], undefined));
  await until(() => workers.length === 1);
  workers[0].fail('out of memory');
  await expect(running).rejects.toThrow('A worker stopped (out of memory)');
  expect(await runAll(startJob({ pool }), scaled, batch([2], 2))).toEqual([4]);
});

const echo = defineTask('test.echo', (unit, shared) => ({
  unit,
  shared,
  isOnePart: shared.twice[0] === shared.twice[1],
}));

test('large arrays reach every worker whole, and stay with their sender', async () => {
  const large = Float64Array.from({ length: 200_000 }, (_, i) => i);
  const part = { tail: large.subarray(1000), small: Int32Array.of(7) };
  const shared = { twice: [part, part], named: new Map([['a', 1]]), ['__proto__']: 'text' };
  const outputs = await runAll(startJob({ pool: poolOf(2).pool }), echo, batch([large, large, large], shared));
  expect(large.length).toBe(200_000);
  for (const { unit, shared: got, isOnePart } of outputs) {
    const [{ tail, small }] = got.twice;
    expect([unit.length, unit.at(-1), tail.length, tail[0], small[0]]).toEqual([200_000, 199_999, 199_000, 1000, 7]);
    expect([isOnePart, got.named.get('a'), Object.keys(got).at(-1)]).toEqual([true, 1, '__proto__']);
  }
});
