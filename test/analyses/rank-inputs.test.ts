import { expect, test } from 'vitest';
import { mutualInformation } from '../../src/numeric/information';
import { draws } from '../support/draws';
import { openTable } from '../support/workspace';

const rank = (data, formula, more) => openTable(data).result([], { id: 'it', kind: 'rank-inputs', formula, ...more });

test('the gains of Quinlan’s outlook', async () => {
  const data = { outlook: 'ssssoooorrrrrs'.split(''), play: 'nnnyyyyyyyynny'.split(''), same: Array(14).fill('x') };
  const { inputs, entropy } = await rank(data, 'play ~ same + outlook');
  expect(entropy).toBeCloseTo(0.940_285_958_671, 11);
  expect(inputs.outlook).toMatchObject({
    informationGain: expect.closeTo(0.246_749_819_774, 11),
    gainRatio: expect.closeTo(0.156_427_562_421, 11),
    chiSquare: expect.closeTo(3.546_666_666_67, 10),
    df: 2,
  });
  expect(inputs.same).toMatchObject({ informationGain: 0, gainRatio: null, pValue: null });
});

test('the information by chance is the mean over all shuffles', () => {
  const tableOf = (cell) => [
    [cell, 3 - cell],
    [2 - cell, cell],
  ];
  // Two of five rows are drawn, of which three are in the first group.
  const mean = [0.1, 0.6, 0.3].reduce(
    (sum, chance, cell) => sum + chance * mutualInformation(tableOf(cell)).observed,
    0,
  );
  expect(mutualInformation(tableOf(1)).byChance).toBeCloseTo(mean, 14);
});

const x = draws(1, 400);
const DATA = {
  code: draws(2, 400, (random) => `c${random.below(200)}`),
  x,
  gappy: x.map((value, row) => (value > 0.8 ? null : row % 7)),
  nearlyAllHigh: x.map((value) => Math.min(value, 0.06)),
  y: draws(3, 400, (random, row) => x[row] + random.uniform()),
};

test('many levels win by plain gain alone', async () => {
  expect((await rank(DATA, 'y ~ .', { by: 'informationGain' })).ranking[0]).toBe('code');
  const { ranking, inputs } = await rank(DATA, 'y ~ .');
  expect([ranking[0], Math.abs(inputs.code.adjustedGain) < 0.05]).toEqual(['x', true]);
});

test('gaps are a group, and a number that is nearly always its greatest is still cut', async () => {
  const { inputs } = await rank(DATA, 'y ~ gappy + nearlyAllHigh');
  expect([inputs.gappy.groups, inputs.nearlyAllHigh.groups]).toEqual([8, 2]);
  expect(inputs.gappy.pValue).toBeLessThan(0.001);
});
