import { expect, test, vi } from 'vitest';
import { Cancelled } from '../../src/core/problem';
import { Cache } from '../../src/engine/cache';
import { startJob } from '../../src/engine/job';

function watcher() {
  const controller = new AbortController();
  return { work: startJob({ signal: controller.signal }), leave: () => controller.abort() };
}

test('requests share one computation, which stops only when the last has left', async () => {
  const cache = new Cache(1000);
  const compute = vi.fn(() => new Promise(() => {}));
  const [first, second] = [watcher(), watcher()];
  const requests = [first, second].map(({ work }) => cache.get('key', work, compute));
  const [[{ signal }]] = compute.mock.calls;
  expect(compute).toHaveBeenCalledOnce();

  first.leave();
  await expect(requests[0]).rejects.toBeInstanceOf(Cancelled);
  expect(signal.aborted).toBe(false);
  second.leave();
  await expect(requests[1]).rejects.toBeInstanceOf(Cancelled);
  expect(signal.aborted).toBe(true);
  expect(await cache.get('key', watcher().work, async () => 'afresh')).toBe('afresh');
});

test('the least recently used value goes once the bytes outgrow the budget', async () => {
  const cache = new Cache(2500);
  const get = (key) => cache.get(key, watcher().work, async () => new Uint8Array(1000));
  for (const key of ['a', 'b', 'a', 'c']) await get(key);
  expect(['a', 'b', 'c'].map((key) => cache.isReady(key))).toEqual([true, false, true]);
});

test('a failure is not kept', async () => {
  const cache = new Cache(1000);
  await expect(cache.get('key', watcher().work, () => Promise.reject(new Error('once')))).rejects.toThrow('once');
  expect(await cache.get('key', watcher().work, async () => 1)).toBe(1);
});
