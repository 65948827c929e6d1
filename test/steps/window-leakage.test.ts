import { expect, test } from 'vitest';
import { giveaways } from '../../src/steps/lineage';
import { stepOptions } from '../../src/steps/registry';
import { analyse } from '../support/tables';

const weeks = Array.from({ length: 60 }, (_, week) => week);
const DATA = {
  week: weeks,
  shop: weeks.map((week) => 'abc'[week % 3]),
  price: weeks.map((week) => Math.sin(week * week)),
  sales: weeks.map((week) => 5 + Math.cos(week)),
};

const window = (column, figure, into = 'made', more = {}) => ({ kind: 'window', column, with: figure, into, ...more });
const model = (formula, steps) =>
  analyse(DATA, { kind: 'model', formula, learner: { kind: 'ridge' }, validation: { kind: 'holdout' } }, { steps });
const lagOf = (figure) => [window('sales', figure, 'first'), window('first', 'lag')];

test.each([
  ...'lead difference rollingMean rollingSum cumulativeSum rank share mean fillDown'
    .split(' ')
    .map((figure) => [figure, [window('sales', figure)]]),
  ['a lag in order of it', [window('week', 'lag', 'made', { order: 'sales' })]],
  ['a mean within it', [window('price', 'mean', 'made', { by: ['sales'] })]],
  ['a lag of its lead', lagOf('lead')],
  ['a lag of its mean', lagOf('mean')],
])('%s gives the target away', async (_, steps) => {
  expect((await model('sales ~ .', steps)).notes.join()).toMatch(/“made” could give “sales” away/);
  expect((await model('sales ~ price + made', steps)).error).toMatch(/^“made” is made from “sales”/);
});

test.each([
  ['its lag', [window('sales', 'lag', 'made', { by: ['shop'], order: 'week' })]],
  ['a lag of its rolling mean', lagOf('rollingMean')],
  ['a rolling mean of its lag', [window('sales', 'lag', 'first'), window('first', 'rollingMean')]],
  ['the mean of an input', [window('price', 'mean', 'made', { by: ['shop'] })]],
])('%s may predict the target', async (_, steps) => {
  expect((await model('sales ~ .', steps)).notes.join()).not.toMatch(/“made” could give/);
  expect((await model('sales ~ price + made', steps)).test.rmse).toBeGreaterThan(0);
});

test.each([
  [window('sales', 'lead'), 'made', []],
  [window('sales', 'difference', 'made', { order: 'week' }), 'made', ['sales']],
  [{ kind: 'pivot', by: ['week'], names: 'shop', values: 'sales' }, 'made', []],
  [{ kind: 'split', column: 'shop', into: ['made'] }, 'made', ['shop']],
])('after %j, what gives %s away is %j', (step, target, expected) =>
  expect(giveaways([stepOptions.parse(step)], target, Object.keys(DATA))).toEqual(expected),
);
