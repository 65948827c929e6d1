import { describe, expect, test } from 'vitest';
import { analysisFor } from '../../src/analyses/registry';
import { MOST_POINTS } from '../../src/numeric/thin';
import { randomStream } from '../../src/numeric/random';
import { correlation } from '../../src/numeric/summary';
import { times } from '../support/lists';
import { makeTable } from '../support/tables';
import { explore } from './support';

const random = randomStream(1);
const noise = (length) => times(length, () => random.uniform());
const day = (text, later = 0) => new Date(Date.parse(text) + later * 86_400_000);
const actionsOf = ({ blocks }) => blocks.flatMap(({ findings = [] }) => findings.flatMap(({ actions }) => actions));

describe('distribution', () => {
  const skewed = times(6000, (i) => Math.round(Math.exp(8 * (i / 6000) ** 2 + 2 * random.uniform())) - 1);

  test('offers log1p where there are zeros, and says that Shapiro-Wilk took a sample', async () => {
    const outcome = await explore({ x: skewed }, { kind: 'distribution', column: 'x' });
    expect(actionsOf(outcome)[0].steps).toEqual([{ kind: 'transform', columns: ['x'], with: 'log1p' }]);
    expect(outcome.result.shapiroWilk.rows).toBe(5000);
    expect(outcome.result.notes.join()).toContain('random sample');
  });

  test('a logarithm that cannot be taken leaves the rest, and the way out', async () => {
    const outcome = await explore({ x: skewed }, { kind: 'distribution', column: 'x', transform: 'log' });
    expect(outcome.result).toMatchObject({ rows: 6000, transformed: null });
    expect(outcome.result.notes.join()).toContain('log cannot take');
    expect(actionsOf(outcome)[0].options).toEqual({ transform: 'log1p' });
  });

  test('5,000 levels give a few bars, the commonest first', async () => {
    const x = [...times(5000, (i) => `level ${i}`), 'level 77', null];
    const { result, marks } = await explore({ x }, { kind: 'distribution', column: 'x' });
    expect(result).toMatchObject({ rows: 5001, missing: 1, distinct: 5000, mode: 'level 77' });
    expect(marks[0].at).toHaveLength(30);
  });

  test('dates are counted by the calendar', async () => {
    const { result } = await explore(
      { x: times(366, (i) => day('2024-01-01', i)).filter((_, i) => i % 3 === 0) },
      { kind: 'distribution', column: 'x' },
    );
    expect(result.period).toBe('month');
    expect(result.histogram.counts.slice(0, 3)).toEqual([11, 9, 11]);
  });
});

describe('scatter', () => {
  test('thins the points but not the line, and keeps a rare colour', async () => {
    const x = noise(40_000);
    const y = x.map((value) => value + random.uniform());
    const g = times(x.length, (i) => (i < 3 ? 'rare' : 'usual'));
    const { result, marks, blocks } = await explore({ x, y, g }, { kind: 'scatter', x: 'x', y: 'y', colour: 'g' });
    expect(result.line.r).toBe(correlation(Float64Array.from(x), Float64Array.from(y)));
    expect(marks[0]).toMatchObject({ name: 'rare', colour: 0, rows: [1, 2, 3] });
    expect(marks[1].rows.length).toBeLessThan(1.2 * MOST_POINTS);
    expect(blocks[0].caption).toContain('of 40,000 rows');
  });

  test('counts the rows that gaps and a log axis cost', async () => {
    const { result } = await explore(
      { x: [0, 1, 2, 4, null], y: [1, 1, 4, 16, 2] },
      { kind: 'scatter', x: 'x', y: 'y', logX: true, logY: true },
    );
    expect(result.line.slope).toBeCloseTo(2, 12);
    expect(result.notes).toEqual([
      expect.stringContaining('1 row with a gap'),
      expect.stringContaining('1 row where “x” is zero'),
    ]);
  });

  test('says when the groups slope against the whole', async () => {
    const x = times(40, (i) => i);
    const y = x.map((i) => (i < 20 ? 0 : 100) - i + random.uniform());
    const { summary } = await explore(
      { x, y, g: x.map((i) => (i < 20 ? 'a' : 'b')) },
      { kind: 'scatter', x: 'x', y: 'y', panels: 'g' },
    );
    expect(summary[1]).toContain('within 2 of the 2 groups');
  });
});

describe('trend', () => {
  test('weeks start on Monday, and an empty one counts 0 but has no mean', async () => {
    const data = { when: ['2024-01-01', '2024-01-07', '2024-01-15'].map((text) => day(text)), y: [1, 3, 5] };
    const run = async (statistic) =>
      (await explore(data, { kind: 'trend', x: 'when', y: 'y', period: 'week', statistic })).result;
    expect(await run('mean')).toMatchObject({
      values: [2, null, 5],
      labels: ['week of 2024-01-01', 'week of 2024-01-08', 'week of 2024-01-15'],
    });
    expect((await run('total')).values).toEqual([4, null, 5]);
    expect((await run('count')).values).toEqual([2, 0, 1]);
  });

  test('monthly figures are followed by month, with a line for each level', async () => {
    const when = times(48, (i) => new Date(Date.UTC(2020, i >> 1, 1)));
    const data = { when, y: times(48, (i) => i), g: times(48, (i) => 'ab'[i % 2]) };
    const { result } = await explore(data, { kind: 'trend', x: 'when', y: 'y', by: 'g', statistic: 'total' });
    expect(result).toMatchObject({ period: 'month', notes: [] });
    expect(result.lines[1].values.slice(0, 3)).toEqual([1, 3, 5]);
  });

  test('an unfinished month is pointed out, and does not pass for a fall', async () => {
    const { result, summary } = await explore(
      { when: times(63, (i) => day('2024-07-01', i)) },
      { kind: 'trend', x: 'when', period: 'month' },
    );
    expect(result.notes.join()).toContain('lowers the count: 2024-09');
    expect(summary.join()).toContain('stays at 31');
  });
});

describe('correlation', () => {
  test('a far outlier outside a pair’s rows costs it no digits, and a constant stretch has no r', async () => {
    const [x, y] = [noise(20_000), noise(20_000)];
    const data = { x: [1e12, ...x], y: [null, ...y], flat: [9, ...x.map(() => 0.1)] };
    const { result } = await explore(data, { kind: 'correlation' });
    expect(result.pairs.x.y.r).toBeCloseTo(correlation(Float64Array.from(x), Float64Array.from(y)), 12);
    expect(result.pairs.flat.y).toEqual({ r: null, pValue: null, rows: 20_000 });
    expect(result.notes.join()).toContain('“y” and “flat”');
  });

  test('values whose squares overflow give no r, rather than 0', async () => {
    const data = { x: [1e200, 2e200, 4e200], y: [1, 2, 4] };
    expect((await explore(data, { kind: 'correlation' })).result.pairs.x.y.r).toBeNull();
    expect((await explore(data, { kind: 'distribution', column: 'x' })).result.qqCorrelation).toBeNull();
  });

  test('every pair of many columns is right across blocks of rows', async () => {
    const columns = times(11, (i) => noise(9000).map((value) => (i % 2 && value < 0.1 ? null : value)));
    const { result } = await explore(Object.fromEntries(columns.entries()), { kind: 'correlation' });
    for (const [i, x] of columns.entries()) {
      for (const [j, y] of columns.slice(0, i).entries()) {
        const shared = [x, y].map((cells) =>
          Float64Array.from(cells.filter((_, row) => x[row] !== null && y[row] !== null)),
        );
        expect(result.pairs[j][i].r).toBeCloseTo(correlation(...shared), 12);
      }
    }
  });
});

describe('groups', () => {
  test('a level keeps its colour when an earlier one has no rows', async () => {
    const { marks } = await explore(
      { x: [null, 1, 2, 3, 5], g: ['a', 'b', 'b', 'c', 'c'] },
      { kind: 'groups', column: 'x', by: 'g' },
    );
    expect(marks[0].boxes.map(({ colour }) => colour)).toEqual([1, 2]);
  });

  test('small counts are pointed out, and the summary turns to Fisher’s test', async () => {
    const { result, summary } = await explore(
      { x: 'aabbab'.split(''), g: 'cccddd'.split('') },
      { kind: 'groups', column: 'x', by: 'g' },
    );
    expect(result.notes.join()).toContain('under 5 in 4 of 4 cells');
    expect(summary[0]).toContain('Fisher');
  });

  test('a measurement is refused as the groups', async () => {
    await expect(explore({ x: noise(300), g: noise(300) }, { kind: 'groups', column: 'x', by: 'g' })).rejects.toThrow(
      /“g”.*bins/,
    );
  });
});

test('paired values that differ only by rounding are not tested as if they varied', async () => {
  const y = noise(10).map((value) => 1000 * value);
  const { result } = await explore(
    { x: y.map((value) => value + 0.1), y },
    { kind: 'mean-test', column: 'x', pairedWith: 'y' },
  );
  expect(result.test).toBeNull();
});

test('suggestions pass over identifiers, constants and the label', () => {
  const useless = {
    row: times(30, (i) => i + 1),
    customer_id: times(30, (i) => 7 * i),
    code: times(30, (i) => `c${i}`),
    flat: times(30, () => 1),
    name: noise(30),
  };
  const table = {
    ...makeTable({ ...useless, a: noise(30), g: times(30, (i) => 'uv'[i % 2]), b: noise(30) }),
    label: 'name',
  };
  const suggest = (kind, focus) => analysisFor({ kind }).suggest(table, focus);
  expect(suggest('distribution').column).toBe('a');
  expect(suggest('correlation').columns).toEqual(['a', 'b']);
  expect(suggest('groups', 'b')).toMatchObject({ column: 'b', by: 'g' });
  expect(suggest('scatter', 'g')).toMatchObject({ x: 'b', y: 'a', colour: 'g' });
  expect(() => suggest('scatter-3d')).toThrow('three columns of numbers');
});
