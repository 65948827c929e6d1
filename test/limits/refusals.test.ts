import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits';
import { COMMAND, write } from '../cli/command';
import { times } from '../support/lists';

// Through the built command, on a heap far too small for the work that is refused.

const named = (count, learner) => Object.fromEntries(times(count, (index) => [`m${index}`, learner]));

function run(path) {
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 50_000 };
  const { stdout, stderr } = spawnSync(process.execPath, ['--max-old-space-size=400', COMMAND, 'run', path], options);
  return { stderr, results: stdout && JSON.parse(stdout).results };
}

const runRecipe = (file, parts) => run(write('r.json', { format: 1, data: { file }, ...parts }));

/** A file that takes no room on most disks. */
function hollow(name, bytes) {
  const path = write(name, 'a\n1\n');
  truncateSync(path, bytes);
  return path;
}

/** A zip whose directory gives its one entry this size. */
function claiming(name, entry, bytes) {
  const zip = Buffer.from(zipSync({ [entry]: new Uint8Array(2 ** 20).map((_, i) => Math.sin(i) * 1e9) }));
  zip.writeUInt32LE(bytes, zip.lastIndexOf('PK\x01\x02') + 24);
  return write(name, zip);
}

const small = write('small.csv', ['a,b', ...times(20, (i) => `${i},${i % 3}`)].join('\n'));
const shift = { kind: 'derive', column: 'a', expression: 'a + 1' };
const first = { id: 'first', kind: 'rows', limit: 1 };
const nested = (depth) => (depth ? [nested(depth - 1)] : 1);

test.each([
  [/2,001 MB, and the limit is 2,000 MB/, () => runRecipe(hollow('huge.csv', LIMITS.fileBytes + 1))],
  [/2,001 MB, and the limit is 2,000 MB/, () => run(hollow('huge.assay', LIMITS.fileBytes + 1))],
  [/201 MB, and the limit is 200 MB/, () => run(hollow('huge.json', LIMITS.recipeBytes + 1))],
  [/unpacks to 201 MB/, () => run(claiming('bomb.assay', 'recipe.json', LIMITS.recipeBytes + 1))],
  [/unpacks to 501 MB/, () => runRecipe(claiming('bomb.xlsx', 'xl/workbook.xml', LIMITS.textBytes + 1))],
  [/100,001 columns/, () => runRecipe(write('wide.csv', `${times(LIMITS.columns + 1, String).join()}\n`))],
  [
    /cells, and the limit is 250,000,000/,
    () =>
      runRecipe(write('ragged.csv', `${times(3000, (i) => `x${i}`).join()}\n${'1\n'.repeat(90_000)}`), {
        data: { file: 'ragged.csv', header: 1, separator: ',' },
      }),
  ],
  [/nests more than 32 deep/, () => runRecipe(small, { steps: nested(LIMITS.jsonDepth) })],
  [/“a” nests more than 32 deep in record 1/, () => runRecipe(write('deep.json', [{ a: nested(40) }]))],
  [
    /400,000,000 cells/,
    () =>
      runRecipe(
        write(
          'sparse.json',
          times(20_000, (i) => ({ [`k${i}`]: 1 })),
        ),
      ),
  ],
  [/steps may list at most 1,000/, () => runRecipe(small, { steps: times(LIMITS.steps + 1, () => shift) })],
  [
    /analyses may list at most 1,000/,
    () => runRecipe(small, { analyses: times(1001, (i) => ({ ...first, id: `a${i}` })) }),
  ],
])('refused with %s', (message, act) => expect(act().stderr).toMatch(message));

test('as many steps and as deep an expression as the limits allow overflow nothing', () => {
  const depth = LIMITS.expressionDepth;
  const deep = { ...shift, expression: `${'abs('.repeat(depth)}a${')'.repeat(depth)}` };
  const { results } = runRecipe(small, { steps: [...times(LIMITS.steps - 1, () => shift), deep], analyses: [first] });
  expect(results.first.columns.a).toEqual([LIMITS.steps - 1]);
});

test('analyses that each attach the last one twice are refused before the work doubles away', () => {
  const twice = (i) => ['p', 'q'].map((into) => ({ kind: 'attach', analysis: `k${i - 1}`, into }));
  const analyses = times(30, (i) => ({ id: `k${i}`, kind: 'pca', columns: ['a', 'b'], steps: i ? twice(i) : [] }));
  const { results } = runRecipe(small, { analyses: [analyses.at(-1), ...analyses.slice(0, -1)] });
  expect(results.k29.error).toContain('the limit is 200');
});

test('forty added results, each of which holds all the earlier ones, come to an end', () => {
  const analyses = times(40, (i) => ({ id: `k${i}`, kind: 'kmeans', columns: ['a', 'b'], k: 2, starts: 1 }));
  const steps = analyses.map(({ id }) => ({ kind: 'attach', analysis: id, into: id }));
  expect(runRecipe(small, { steps, analyses: [first, ...analyses] }).results.first.columnNames).toHaveLength(42);
});

test('options that are each within bounds are refused where their product is not', () => {
  const file = write('long.csv', ['a,k,y', ...times(510_000, (i) => `${i % 977},k${i % 100},${i % 13}`)].join('\n'));
  const model = (learner, more) => ({ kind: 'model', formula: 'y ~ a', learner, ...more });
  const linear = { kind: 'linear' };
  const sums = times(200, (i) => `I(a + ${i})`);
  const derived = (expression) => ({ ...first, steps: [{ ...shift, expression }] });
  const copies = times(500, (i) => ({ kind: 'derive', column: `a${i}`, expression: 'a' }));
  const cases = [
    ['51,000,000 probabilities', model({ kind: 'naive-bayes' }, { formula: 'k ~ a' })],
    ['would take 102,000,000 cells', model(linear, { formula: `y ~ ${sums.join(' + ')}` })],
    ['would take 102,000,000 cells', derived(`max(${sums.join()})`)],
    ['nests more than 200 deep', derived(`${'('.repeat(5000)}a`)],
    ['would have 250,410,000 cells', { ...first, steps: copies }],
    ['would list 20,400,000 cells', { kind: 'rows', steps: copies.slice(0, 37) }],
    [
      'would fit 1,100,000 models',
      model(
        { kind: 'knn', tune: { folds: 1000, grid: { k: times(100, (i) => i + 1) } } },
        { validation: { kind: 'folds', k: 10 } },
      ),
    ],
    ['10,100 folds in all', model(linear, { validation: { kind: 'folds', k: 101, repeats: 100 } })],
    ['Use at most 19', model(linear, { validation: { kind: 'folds', repeats: 20 } })],
    ['101 voters', model({ kind: 'vote', learners: named(101, linear) })],
    ['101 models', { kind: 'compare', formula: 'y ~ a', learners: named(101, linear) }],
    ['97,700 coefficients', model(linear, { formula: 'y ~ factor(a):k' })],
  ];
  const { results } = runRecipe(file, { analyses: cases.map(([, options], i) => ({ ...options, id: `a${i}` })) });
  expect(Object.values(results).map(({ error }) => error)).toEqual(
    cases.map(([words]) => expect.stringContaining(words)),
  );
});
