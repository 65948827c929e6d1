import { expose } from 'comlink';
import { expect, test } from 'vitest';
import { defineTask, runOne } from '../../src/core/work';
import { Cache } from '../../src/engine/cache';
import { startJob } from '../../src/engine/job';
import { Pool } from '../../src/engine/pool';
import { createRunner } from '../../src/engine/runner';
import { hurryTheClock } from '../support/clock';

let taken = 0;

const count = defineTask('test/count', function* () {
  for (let steps = 0; steps < 20; steps++)
    yield { share: 0.5, snapshot: () => ({ kind: 'count', steps, taken: ++taken }) };
  return 'done';
});

function spawn() {
  const { port1, port2 } = new MessageChannel();
  expose(createRunner(), port1);
  return { endpoint: port2, terminate: () => port1.close() };
}

test.each(['here', 'on the pool'])('a task’s snapshots are taken only for a watcher, %s', async (where) => {
  hurryTheClock();
  const pool = where === 'here' ? undefined : new Pool(1, spawn);
  const seen = [];
  const watched = () => startJob({ pool, show: (snapshot) => seen.push(snapshot()) });
  taken = 0;
  expect(await runOne(startJob({ pool }), count, undefined, 1e9)).toBe('done');
  await runOne(watched().unwatched().split([1])[0], count, undefined, 1e9);
  expect(taken).toBe(0);
  await runOne(watched().split([1, 1])[1], count, undefined, 1e9);
  expect(seen[0]).toMatchObject({ kind: 'count', taken: 1 });
  pool?.close();
});

test('a shared computation shows itself to those who still wait for it', async () => {
  const [cache, leaving, seen] = [new Cache(1e6), new AbortController(), []];
  let [inner, end] = [undefined, undefined];
  const compute = (watcher) => new Promise((resolve) => ([inner, end] = [startJob(watcher), resolve]));
  const unseen = cache.get('key', startJob(), compute);
  expect(inner.isWatched()).toBe(false);
  const watcher = startJob({ signal: leaving.signal, show: (snapshot) => seen.push(snapshot().kind) });
  const left = cache.get('key', watcher, compute);
  expect(inner.isWatched()).toBe(true);
  inner.show(() => ({ kind: 'first' }));
  leaving.abort();
  await expect(left).rejects.toMatchObject({ name: 'Cancelled' });
  inner.show(() => ({ kind: 'second' }));
  expect([seen, inner.isWatched()]).toEqual([['first'], false]);
  end(1);
  expect(await unseen).toBe(1);
});
