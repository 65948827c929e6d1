import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appearanceOf } from '../../src/table/appearance';
import { durationText } from '../../src/table/duration-text';
import { readDuration } from '../../src/table/read/durations';
import { columnNamed, tableOf } from '../../src/table/table';
import { durationTicks } from '../../src/ui/plot/duration-ticks';
import { axisTitleOf } from '../../src/ui/plot/text';
import { afterSteps } from '../support/steps';
import { cellsOf, makeColumn } from '../support/tables';

test('seconds are shown as times', () => {
  const seconds = [30_600, 135_000, 10.23, -90, 59.9999, -0.0001];
  const shown = ['8:30:00', '37:30:00', '0:00:10.23', '-0:01:30', '0:01:00', '0:00:00'];
  expect(seconds.map((each) => durationText(each))).toEqual(shown);
});

test('a time reads back as it was shown', () =>
  fc.assert(
    fc.property(fc.integer({ min: -2e9, max: 2e9 }), (ms) => readDuration(durationText(ms / 1000)) === ms / 1000),
    { seed: 1 },
  ));

test('an axis of durations has its ticks at round times', () => {
  function ticks(low, high) {
    const { tickvals, ticktext } = durationTicks({ x: {}, marks: [{ type: 'points', x: [low, high] }] }, 'x', 400);
    return ticktext.filter((_, at) => tickvals[at] >= low && tickvals[at] <= high);
  }
  expect(ticks(27_000, 37_000)).toEqual(['7:30', '8:00', '8:30', '9:00', '9:30', '10:00']);
  expect(ticks(9.9, 10.7)).toEqual(['0:00:10', '0:00:10.2', '0:00:10.4', '0:00:10.6']);
  expect(ticks(0, 3600 * 1100)).toEqual(['0:00', '200:00', '400:00', '600:00', '800:00', '1000:00']);
});

test('an axis keeps its name whole, and gives the description what room is left', () => {
  const axis = { title: 'q7', description: 'How much do you trust the police?' };
  expect([400, 160, 60].map((pixels) => axisTitleOf(axis, [], pixels))).toEqual([
    'q7: How much do you trust the police?',
    'q7: How much do y…olice?',
    'q7',
  ]);
});

const codeOf = new Map(Object.entries({ Never: 1, Often: 3, Always: 4, Seldom: 2 }));
const table = tableOf(
  [
    { ...makeColumn('x', [60, null, 600, 120]), description: 'Wait', isDuration: true },
    { ...makeColumn('q', ['Never', 'Often', 'Always', null]), codeOf },
  ],
  4,
);
const after = (...steps) => afterSteps(table, ...steps);
const [DESCRIBED, TIMED] = [{ description: 'Wait' }, { isDuration: true }];

test.each([
  [{ kind: 'filter', where: 'x > 60' }, 'x', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'rename', column: 'x', to: 'y' }, 'y', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'impute', columns: ['x'] }, 'x', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'impute', columns: ['x'], with: 'value', value: '0:05' }, 'x', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'edit', column: 'x', row: 1, value: '1:00:00' }, 'x', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'recode', column: 'x', map: { 600: null } }, 'x', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'recode', column: 'x', map: { 600: 'long' } }, 'x', DESCRIBED],
  [{ kind: 'convert', column: 'x', to: 'category' }, 'x', DESCRIBED],
  [{ kind: 'lump', column: 'x' }, 'x', DESCRIBED],
  [{ kind: 'bin', column: 'x', edges: [100] }, 'x', DESCRIBED],
  [{ kind: 'aggregate', by: ['x'] }, 'x', { ...DESCRIBED, ...TIMED }],
  [{ kind: 'transform', columns: ['x'] }, 'x', {}],
  [{ kind: 'scale', columns: ['x'] }, 'x', {}],
  [{ kind: 'derive', column: 'x', expression: 'x / 60' }, 'x', {}],
])('after %j, %s appears as %j', async (step, name, appearance) =>
  expect(appearanceOf(columnNamed(await after(step), name))).toEqual(appearance),
);

test('a total of durations is a duration, and their count is not', async () => {
  const { columns } = await after({ kind: 'aggregate', columns: ['x'], with: ['sum', 'count'] });
  expect(columns.slice(-2).map(appearanceOf)).toEqual([TIMED, {}]);
});

test.each([
  ['a new label', { Never: 'Not once' }, [1, 3, 4, null]],
  ['a merge into a label', { Always: 'Often' }, [1, 3, 3, null]],
  ['swapped labels', { Never: 'Always', Always: 'Never', Often: 'Seldom' }, [4, 2, 1, null]],
  ['numbers for labels', { Never: '0', Often: '50', Always: '100' }, [0, 50, 100, null]],
  ['a merge under a new name', { Often: 'Much', Always: 'Much' }, [1, null, null, null]],
])('the codes follow %s', async (_, map, codes) => {
  const steps = [
    { kind: 'recode', column: 'q', map },
    { kind: 'convert', column: 'q', to: 'number' },
  ];
  expect(cellsOf(await after(...steps)).q).toEqual(codes);
});
