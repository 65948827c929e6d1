import { expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { stepOptions } from '../../src/steps/registry';
import { runStep } from '../../src/steps/run';
import { sequence } from '../../src/numeric/indices';
import { numberColumn } from '../../src/table/column';

test('a column long enough for the pool is filled with its median', async () => {
  const values = Float64Array.from({ length: 120_002 }, (_, row) => (row ? row * row : NaN));
  const table = { rowNumbers: sequence(values.length).map((row) => row + 1), columns: [numberColumn('x', values)] };
  const filled = await runStep(
    table,
    stepOptions.parse({ kind: 'impute', columns: ['x'], with: 'median' }),
    startJob(),
  );
  expect(filled.columns[0].values[0]).toBe(60_001 ** 2);
});
