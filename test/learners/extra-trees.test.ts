import { expect, test } from 'vitest';
import { extraTrees } from '../../src/learners/extra-trees';
import { forest } from '../../src/learners/forest';
import { draws } from '../support/draws';
import { fitterOf, frameOf, rmse } from './support';

const fit = fitterOf(extraTrees);
const inputsOf = (seed) => ({ a: draws(seed, 200), b: draws(seed + 1, 200) });
const smooth = ({ a, b }) => a.map((x, row) => Math.sin(4 * x) + 2 * b[row]);

test('its random cuts follow a smooth pattern better than a forest, and nothing is out of bag', async () => {
  const [known, fresh] = [inputsOf(1), inputsOf(3)];
  const [extra, usual] = [await fit(known, smooth(known)), await fitterOf(forest)(known, smooth(known))];
  const errorOf = async ({ predict }) => rmse((await predict(frameOf(fresh)))[0], smooth(fresh));
  expect(await errorOf(extra)).toBeLessThan(0.8 * (await errorOf(usual)));
  expect(extra.outOfBag).toBeUndefined();
});

test.each([2, 3])('one tree sees every row, and parts %i classes by gaps and levels', async (classes) => {
  const x = draws(1, 200, (random) => (random.below(4) ? random.below(20) : null));
  const g = draws(2, 200, (random) => 'abcde'[random.below(5)]);
  const codes = x.map((value, row) => ((value ?? 31) + g[row].charCodeAt(0)) % classes);
  const { predict } = await fit(
    { x, g },
    codes.map((code) => `c${code}`),
    { trees: 1 },
  );
  const chances = await predict();
  expect(codes.map((code, row) => chances[code][row])).toEqual(codes.map(() => 1));
});

test('no leaf has fewer rows than was asked', async () => {
  const known = inputsOf(1);
  const [predicted] = await (await fit(known, smooth(known), { trees: 1, minLeaf: 9 })).predict();
  const sizes = [...new Set(predicted)].map((leaf) => predicted.filter((value) => value === leaf).length);
  expect(sizes.length).toBeGreaterThan(5);
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(9);
});
