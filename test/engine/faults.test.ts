import { expose } from 'comlink';
import { expect, onTestFinished, test } from 'vitest';
import { threadsOf } from '../../src/cli/spawn';
import { messageOf } from '../../src/core/problem';
import { runOne } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { Pool } from '../../src/engine/pool';
import { createRunner } from '../../src/engine/runner';
import { Workspace } from '../../src/engine/workspace';
import { loadRecipe } from '../../src/recipe/load';

function poolOf(spawn) {
  const pool = new Pool(1, spawn);
  onTestFinished(() => pool.close());
  return pool;
}

test.each([
  ['heap', /A worker stopped \(it ran out of memory\)/],
  ['buffer', /not enough memory/],
  ['exit', /A worker stopped \(it ended unasked\)/],
  ['crash', /A worker stopped \(out of turn\)/],
])('a real thread that fails by %s fails one task, and the next runs', async (name, message) => {
  const pool = poolOf(threadsOf(new URL('failing-worker.js', import.meta.url), { maxOldGenerationSizeMb: 32 }));
  const run = (task) => runOne(startJob({ pool }), { name: task }, 0, Infinity);
  expect(await run(name).catch(messageOf)).toMatch(message);
  expect(await run('sound')).toBe('done');
});

const rows = Array.from({ length: 2000 }, (_, i) => [i % 7, i % 11, i % 13, (i % 7) * (i % 11) + (i % 5)].join());
const forest = { kind: 'forest', trees: 40 };

test.each([
  { kind: 'compare', learners: { a: forest, b: { ...forest, trees: 41 }, c: { kind: 'linear' } } },
  { kind: 'model', learner: { ...forest, tune: { folds: 2, grid: { minLeaf: [1, 2] } } } },
])('a worker’s death leaves no trace in the next result of %j', async (options) => {
  const analyses = [{ id: 'a', formula: 'y ~ .', validation: { kind: 'holdout' }, ...options }];
  const recipe = loadRecipe(JSON.stringify({ format: 1, data: { file: 'd' }, analyses }), 'r');
  function analyser(pool) {
    const workspace = new Workspace(pool, { viewed: false });
    workspace.addFile('d', { name: 'd.csv', bytes: new Blob([['a,b,c,y', ...rows].join('\n')]) });
    return () => workspace.analyse(recipe, recipe.analyses[0], workspace.startJob());
  }
  let deaths = 1;
  const pool = poolOf((fail) => {
    const { port1, port2 } = new MessageChannel();
    const runner = createRunner();
    const dying = () => new Promise(() => fail('unplugged'));
    expose(
      {
        ...runner,
        run: (task, ...rest) => (/tree|bag/.test(task) && deaths-- > 0 ? dying() : runner.run(task, ...rest)),
      },
      port2,
    );
    return { endpoint: port1, terminate: () => port1.close() };
  });
  await pool.warm();
  const analyse = analyser(pool);
  await expect(analyse()).rejects.toThrow('A worker stopped (unplugged)');
  const untimed = (result) => JSON.stringify(result, (key, value) => (/seconds/i.test(key) ? undefined : value));
  expect(untimed(await analyse())).toBe(untimed(await analyser()()));
});
