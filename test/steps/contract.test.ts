import { describe, expect, test } from 'vitest';
import { kindOf } from '../../src/core/kinds';
import { Workspace } from '../../src/engine/workspace';
import { sequence } from '../../src/numeric/indices';
import { stepFor, stepOptions, STEPS } from '../../src/steps/registry';
import { lengthOf } from '../../src/table/column';
import { nameCode } from '../../src/table/expression/syntax';
import { takeRows } from '../../src/table/table';
import { afterSteps } from '../support/steps';
import { cellsOf, makeTable } from '../support/tables';

const PLAIN = { x: 'x', group: 'group', day: 'day' };
const ODD = { x: '__proto__', group: 'constructor', day: '<b>a `day`</b>' };

/** Every step needs an example here that changes the table below. */
const examples = ({ x, group, day }) => ({
  aggregate: { by: [group], columns: [x], with: ['sum', 'median', 'sd'] },
  bin: { column: x, by: 'quantile' },
  convert: { column: x, to: 'category' },
  'date-parts': { column: day },
  deduplicate: { columns: [group] },
  derive: { column: 'made', expression: `1 / (${nameCode(x)} - 1)` },
  drop: { columns: [x] },
  dummies: { columns: [group] },
  edit: { column: group, row: 1, value: 'new' },
  encode: { columns: [group] },
  filter: { where: `${nameCode(x)} > 1` },
  'flag-missing': { columns: [x, group] },
  impute: { columns: [x, group, day] },
  'keep-rows': { rows: [1, 2, 7, 99] },
  lump: { column: group, minShare: 0.2 },
  missing: { columns: [x, group], codes: [500, 'toString'] },
  order: { column: group, levels: ['toString'] },
  outliers: { columns: [x] },
  pivot: { by: [day], names: group, values: x, with: 'mean' },
  recode: { column: group, map: { toString: 'a' } },
  rename: { column: x, to: 'valueOf' },
  sample: { count: 3, by: [group] },
  scale: { columns: [x] },
  sort: { by: [{ column: x, descending: true }] },
  split: { column: group, separator: 't' },
  transform: { columns: [x] },
  unpivot: { columns: [x] },
  window: { column: x, with: 'rollingSum', size: 2, by: [group], order: day },
  words: { column: group },
});

const tableWith = ({ x, group, day }) =>
  makeTable({
    [x]: [1, 2, 3, null, 4, 90, 500, null],
    [group]: ['a', 'a', 'toString', null, 'a', '__proto__', 'unseen', null],
    [day]: [1, 2, 3, 4, null, 6, 7, 8].map((n) => n && new Date(Date.UTC(2024, n, n))),
  });
const namesOf = (table) => table.columns.map(({ name }) => name);

function expectSound(table) {
  expect(new Set(namesOf(table)).size).toBe(table.columns.length);
  expect(table.rowNumbers).toEqual(table.rowNumbers.toSorted());
  for (const column of table.columns) {
    expect(lengthOf(column)).toBe(table.rowNumbers.length);
    if (column.type === 'category') {
      expect(new Set(column.levels).size).toBe(column.levels.length);
      expect(column.codes.every((code) => code >= -1 && code < column.levels.length)).toBe(true);
    } else expect(column.values.some((value) => Math.abs(value) === Infinity)).toBe(false);
  }
}

// These need the engine, and have tests of their own.
const APART = ['attach', 'result', 'join', 'append'];

describe.each(STEPS.map(kindOf).filter((kind) => !APART.includes(kind)))('%s', (kind) => {
  const step = stepFor({ kind });
  const optionsFor = (names) => stepOptions.parse({ kind, ...examples(names)[kind] });
  const options = optionsFor(PLAIN);

  test.each([PLAIN, ODD])(
    'gives a sound new table and leaves its input alone, with a column named $x',
    async (names) => {
      const table = tableWith(names);
      const after = await afterSteps(table, optionsFor(names));
      expect(table).toEqual(tableWith(names));
      expect(after).not.toEqual(table);
      expectSound(after);
      expect(step.effect(table, after, optionsFor(names))).toMatch(/^(?!.*(undefined|NaN)).+$/);
    },
  );

  test.each([[[]], [[0]], [[3]], [[7]]])('copes with only the rows %j', async (rows) => {
    const table = takeRows(tableWith(PLAIN), Int32Array.from(rows));
    const after = await afterSteps(table, options);
    expectSound(after);
    expect(step.effect(table, after, options)).not.toMatch(/undefined|NaN/);
  });

  test('starts from a clicked column alone, and describes itself without one', async () => {
    const { shape } = step.options;
    const given = (column) => ({
      kind,
      ...('column' in shape && { column }),
      ...(kind === 'pivot' && { names: column }),
      ...('columns' in shape && { columns: column ? [column] : [] }),
    });
    expect(step.describe(stepOptions.parse(given('')))).toMatch(/^[A-Z](?!.*undefined).*\S$/);
    const column = { category: 'group', date: 'day' }[(shape.column ?? shape.columns)?.meta()?.accepts?.[0]] ?? 'x';
    expectSound(await afterSteps(tableWith(PLAIN), stepOptions.parse(given(column))));
  });

  if (kind !== 'keep-rows')
    test('names a column that is gone', async () => {
      await expect(afterSteps(makeTable({ other: [1] }), options)).rejects.toThrow(
        /There is no column “(x|group|day)”/,
      );
    });

  // `encode` learns only in a model, and has tests of its own.
  if (!('learn' in step) || kind === 'encode') return;

  test('treats each held-out row by what the training rows taught, whatever comes with it', async () => {
    const table = tableWith(PLAIN);
    const training = takeRows(table, sequence(5));
    const work = new Workspace().startJob();
    const learned = structuredClone(await step.learn(training, options, { work }));
    expect(learned).not.toEqual(await step.learn(table, options, { work }));
    const apply = (rows) => step.apply(rows, options, learned, { work, isHeldOut: (row) => row > 5 });
    const together = await apply(table);
    for (const index of [5, 6, 7]) {
      const alone = await apply(takeRows(table, Int32Array.of(index)));
      expect(namesOf(alone)).toEqual(namesOf(await apply(training)));
      expect([...alone.rowNumbers]).toEqual([index + 1]);
      expect(cellsOf(alone)).toEqual(
        cellsOf(takeRows(together, Int32Array.of(together.rowNumbers.indexOf(index + 1)))),
      );
    }
  });
});
