import { describe, expect, test } from 'vitest';
import { analysisFor, analysisOptions } from '../../src/analyses/registry';
import { startJob } from '../../src/engine/job';
import { present } from '../../src/present/registry';
import { expectClose } from '../maps/support';
import { blobs, columnsOf } from '../support/blobs';
import { times } from '../support/lists';
import { analyse, makeTable } from '../support/tables';
import { openTable } from '../support/workspace';
import answers from './answers/answers.json';

const METHODS = ['isolation', 'lof', 'mahalanobis'];
const asked = (method, more?) => ({ kind: 'anomalies', method, ...more });
const MIXED = { columns: ['a', 'b', 'g'] };
const cloud = (count, width) => columnsOf(blobs(1, count, width, 1, 0));

async function scoresFor(known, fresh, given) {
  const options = analysisOptions.parse({ id: 'it', ...given });
  const { attachment } = analysisFor(options);
  const learned = await attachment.learn(makeTable(known), options, startJob(), {});
  const [{ values }] = await attachment.apply(learned, makeTable(fresh), { into: 's', options }, startJob());
  return [...values];
}

describe('against R', () => {
  test('local outlier factors with a category', async () =>
    expectClose((await analyse(answers.data, asked('lof', { ...MIXED, neighbours: 7 }))).scores, answers.lof));

  test('local outlier factors with ties and copies', async () => {
    const { scores } = await analyse(answers.tied, asked('lof', { neighbours: 6, standardize: false }));
    expectClose(scores, answers.tiedLof);
  });

  test('Mahalanobis distances, and what the other columns suggest', async () => {
    const { scores, explained } = await analyse(answers.data, asked('mahalanobis', { ...MIXED, row: 9 }));
    expectClose(scores, answers.mahalanobis);
    expectClose(explained.reasons.find(({ column }) => column === 'b').expected, answers.expectedB[8]);
  });
});

describe.each(METHODS)('%s', (method) => {
  test('finds a planted row, and names the columns that were changed', async () => {
    const data = cloud(200, 4);
    [data.x1[41], data.x3[41]] = [9, -8];
    const options = analysisOptions.parse({ id: 'it', ...asked(method) });
    const result = await analyse(data, options);
    expect(result.highest[0]).toBe(42);
    const [first, second] = result.explained.reasons;
    expect(new Set([first.column, second.column])).toEqual(new Set(['x1', 'x3']));
    expect(first.share + second.share).toBeGreaterThan(0.8);
    expect(present(result, options).summary[0]).toMatch(/row 42.*x1 is 9 \(the highest\)/);
  });

  test('finds a rare level', async () => {
    const data = { ...cloud(200, 1), g: times(200, (i) => (i === 7 ? 'rare' : 'ab'[i % 2])) };
    data.x0[7] = 0;
    const { oddest } = await analyse(data, asked(method, { columns: ['x0', 'g'] }));
    const { reasons } = oddest.slice(0, 3).find(({ row }) => row === 8);
    expect(reasons[0]).toMatchObject({ column: 'g', value: 'rare', same: 1 / 200 });
  });

  test('adds the scores that it shows, with gaps where it has none', async () => {
    const data = { ...answers.data, a: answers.data.a.with(3, null) };
    const { table, result } = openTable(data);
    const analysis = { id: 'odd', withGaps: true, ...asked(method, MIXED) };
    const { anomaly } = await table([{ kind: 'attach', analysis: 'odd' }], analysis);
    expect(anomaly).toEqual((await result([], analysis)).scores);
    expect(anomaly[3] === null).toBe(method !== 'isolation');
  });

  test('scores new rows: a far one and an unseen level above a usual one', async () => {
    const fresh = { a: [0, 9, 0], b: [0.7, -9, 0.7], g: ['x', 'x', 'new'] };
    const [usual, far, unseen] = await scoresFor(answers.data, fresh, asked(method, MIXED));
    expect(Math.min(far, unseen)).toBeGreaterThan(1.15 * usual);
  });
});

test('a pile of copies is usual, and leaves its neighbours finite factors', async () => {
  const { scores, highest } = await analyse(
    { x: [...times(50, () => 0), 1, 2, 3, 30] },
    asked('lof', { neighbours: 5 }),
  );
  expect(scores[0]).toBeCloseTo(1, 1);
  expect(highest[0]).toBe(54);
  expect(Math.max(...scores)).toBeLessThan(100);
});

test('the forest judges a row with gaps on the values that it has', async () => {
  const data = { ...cloud(200, 2), note: times(200, () => 'a') };
  [data.x0[0], data.x1[0], data.x0[1], data.x1[1], data.x0[2], data.x1[2]] = [null, 12, null, 0, null, null];
  const { scores, explained } = await analyse(data, asked('isolation', { row: 1, withGaps: true }));
  expect(scores[0]).toBeGreaterThan(0.6);
  expect(scores[1]).toBeLessThan(0.47);
  expect(scores[2]).toBeNull();
  expect(explained.reasons.map(({ share }) => share)).toEqual([1, 0]);
  expect((await analyse(data, asked('isolation'))).notes).toEqual(['Left out: 3 rows with a gap in “x0” or “x1”.']);
});

test('known anomalies score the ranking, and are never an input', async () => {
  const data = { x: [1, 2, 3, 4, 5, 6, 40, -30], bad: [0, 0, 0, 0, 0, 0, 1, 1] };
  const found = await analyse(data, asked('mahalanobis', { columns: ['x', 'bad'], truth: 'bad' }));
  expect(found).toMatchObject({ columns: ['x'], auc: 1, averagePrecision: 1, positive: '1' });
  expect((await analyse(data, asked('mahalanobis', { truth: 'bad', positive: 0 }))).auc).toBe(0);
  expect((await analyse(data, asked('mahalanobis', { truth: 'x' }))).error).toContain('“x” must have just two values');
});

test('a row that a step removed is not explained', async () => {
  const steps = [{ kind: 'filter', where: 'x > 1' }];
  const { explained, notes } = await analyse({ x: [1, 2, 3, 4, 50] }, asked('mahalanobis', { row: 1 }), { steps });
  expect(explained.row).toBe(5);
  expect(notes).toContain('Row 1 is not among the scored rows, so the oddest is explained.');
});

test('what cannot be judged is refused', async () => {
  const many = { g: times(402, (i) => `level ${i % 201}`) };
  expect((await analyse(many, asked('lof', { columns: ['g'] }))).error).toContain('“g” has 201 levels');
  expect((await analyse(cloud(4, 3), asked('mahalanobis'))).error).toContain('every row has the same');
});
