import { expect } from 'vitest';
import { startJob } from '../../src/engine/job';
import { learnerFor, learnerOptions } from '../../src/learners/registry';
import { randomStream } from '../../src/numeric/random';
import { parseFormula } from '../../src/table/formula/formula';
import { frameOf } from '../../src/table/formula/variables';
import { makeTable } from '../support/tables';

/** Every field of `expected` is in `actual`, with numbers equal to a relative tolerance. */
export function expectLike(actual, expected, tolerance = 1e-8, path = '') {
  if (typeof expected === 'number') {
    expect(actual, path).toBeTypeOf('number');
    expect(Math.abs(actual - expected), path).toBeLessThanOrEqual(tolerance * Math.abs(expected) + 1e-4 * tolerance);
  } else if (typeof expected === 'object' && expected !== null) {
    if (Array.isArray(expected)) expect(actual, path).toHaveLength(expected.length);
    for (const [key, value] of Object.entries(expected)) expectLike(actual?.[key], value, tolerance, `${path}.${key}`);
  } else expect(actual, path).toBe(expected);
}

/** A learner's own fit of complete columns. `change` alters the training rows first. */
export async function fitDirectly(columns, text, given, change = (training) => training) {
  const table = makeTable(columns);
  const formula = parseFormula(text);
  const target = table.columns.find(({ name }) => name === formula.target);
  const training = change({ ...frameOf(formula, table), target, rowNumbers: table.rowNumbers });
  const options = learnerOptions.parse(given);
  const learner = learnerFor(options);
  const fit = await learner.fit(training, options, { work: startJob(), reported: true });
  return { ...fit, prediction: await learner.predict(fit.model, training, startJob()) };
}

/** Seeded columns x0, x1, ..., correlated by `shared`, with a number y and a class k that depend on the first three. */
export function drawColumns(rows, width, seed = 1, shared = 0) {
  const random = randomStream(seed);
  const draw = () =>
    Array.from({ length: rows }, () => 2 * (random.uniform() + random.uniform() + random.uniform()) - 3);
  const common = draw();
  const inputs = Array.from({ length: width }, () => draw().map((value, row) => value + shared * common[row]));
  const signal = common.map((_, row) => inputs.slice(0, 3).reduce((sum, x, j) => sum + x[row] / (j + 1), 0));
  return {
    ...Object.fromEntries(inputs.map((values, j) => [`x${j}`, values])),
    y: draw().map((noise, row) => signal[row] + noise),
    k: signal.map((value) => (random.uniform() < 1 / (1 + Math.exp(-value)) ? 'yes' : 'no')),
  };
}

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
