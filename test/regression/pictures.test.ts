import { expect, test } from 'vitest';
import { drawResiduals } from '../../src/learners/regression/diagnostics/pictures';
import { startJob } from '../../src/engine/job';
import { formatterFor } from '../../src/present/format';
import { numberColumn } from '../../src/table/column';

test('a residual trend stays among its points across a gap, and an indicator becomes boxes', async () => {
  const rows = (value) => Float64Array.from({ length: 200 }, (_, row) => value(row));
  const clumped = rows((row) => (row < 197 ? 100 + (row % 5) : 200));
  const residuals = rows((row) => (row % 5 === 2 ? 1 : -0.25) + Math.sin(row) / 10);
  const shown = [
    numberColumn('clumped', clumped),
    numberColumn(
      'flag',
      rows((row) => row % 2),
    ),
  ];
  const influence = { leverage: rows(() => 0.01), standardizedResiduals: residuals, cooksDistance: rows(() => 0) };
  const training = {
    rowCount: 200,
    inputs: shown,
    terms: [[0], [1]],
    rowNumbers: Int32Array.from(rows((row) => row + 1)),
  };
  const { byInput } = await drawResiduals(training, clumped, residuals, influence, startJob());
  const trend = byInput[0].points.trend.y.filter((value) => value !== null);
  expect(trend.length).toBeGreaterThan(1);
  expect(Math.max(...trend.map(Math.abs))).toBeLessThan(1.1);
  expect(byInput[1].boxes.map(({ level }) => level)).toEqual(['0', '1']);
});

test('an odds ratio keeps the digits that tell it from 1', () =>
  expect([0.9999838, 1.292, 1, 37.42].map(formatterFor('ratio', [], { keepsDigits: true }))).toEqual([
    '0.999984',
    '1.292',
    '1.000',
    '37.420',
  ]));
