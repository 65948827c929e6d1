import { expect, test } from 'vitest';
import { linear, predict } from '../predict/support';
import { draws } from '../support/draws';
import { openTable } from '../support/workspace';

const words = (more) => ({ kind: 'words', column: 'text', ...more });
const TEXTS = {
  id: [1, 2, 3, 4, 5],
  text: ['Red, red wine!', 'white wine', null, 'white wine', 'РОЗЕ'],
  n: [1, 2, 3, 4, 5],
};

test('the words that most rows hold take the place of the text, and a gap has none', async () => {
  const cells = await openTable(TEXTS).table([words({ with: 'counts', most: 3 })]);
  expect(Object.entries(cells).slice(1, -1)).toEqual([
    ['text[wine]', [1, 1, 0, 1, 0]],
    ['text[white]', [0, 1, 0, 1, 0]],
    ['text[red]', [2, 0, 0, 0, 0]],
  ]);
  expect((await openTable(TEXTS).table([words({ with: 'presence' })]))['text[red]']).toEqual([1, 0, 0, 0, 0]);
});

test('TF-IDF is smoothed, and each text has length 1', async () => {
  const cells = await openTable(TEXTS).table([words()]);
  const [red, wine] = [2 * (1 + Math.log(5 / 2)), 1 + Math.log(5 / 4)];
  expect(cells['text[red]'][0]).toBeCloseTo(red / Math.hypot(red, wine), 14);
  expect(cells['text[розе]']).toEqual([0, 0, 0, 0, 1]);
});

const FILLERS = 'id no the parcel came late today with a box of my order again'.split(' ');
const praised = draws(1, 200, (random) => random.uniform() < 0.5);
const REVIEWS = {
  stars: praised.map((is, row) => (is ? 5 : 1) + (row % 3) / 10),
  text: draws(2, 200, (random, row) =>
    [praised[row] ? 'great' : 'poor', `w${row}`, ...Array.from({ length: 6 }, () => FILLERS[random.below(13)])].join(
      ' ',
    ),
  ),
};
const tested = (formula) => ({ id: 'it', ...linear(formula, { validation: { kind: 'folds' } }) });

test('a formula may name the text, or a word that some fold lacks, but no word that is nowhere', async () => {
  const run = (formula) => openTable(REVIEWS).result([words({ most: 20, with: 'counts' })], tested(formula));
  const [dot, named, less] = await Promise.all(['.', 'text', '. - `text[w0]`'].map((side) => run(`stars ~ ${side}`)));
  expect(dot.test.r2).toBeGreaterThan(0.99);
  expect(dot.notes.join()).not.toContain('identifier');
  expect(named.test).toEqual(dot.test);
  expect(less.test.rows).toBe(200);
  await expect(run('stars ~ `text[grate]`')).rejects.toThrow('There is no column “text[grate]”');
});

test('new texts are weighed by the old vocabulary, without a warning of unseen levels', async () => {
  const fresh = { text: ['GREAT, simply', 'unheard of: poor', null], n: [1, 2, 3] };
  const steps = [words({ most: 2, with: 'presence' }), { kind: 'rename', column: 'stars', to: 'y' }];
  const sharp = { ...REVIEWS, text: REVIEWS.text.map((text) => text.split(' ', 2).join(' ')) };
  const { cells, notes } = await predict(sharp, fresh, linear('y ~ 0 + .'), { steps });
  expect(cells.prediction).toEqual([expect.closeTo(5.1, 1), expect.closeTo(1.1, 1), 0]);
  expect(notes).not.toContain('Training had no');
});

test('no word of a text that the target is made from is an input, in any fold', async () => {
  const steps = [{ kind: 'derive', column: 'y', expression: 'length(text)' }, words({ most: 30 })];
  const analysis = { ...tested('y ~ .'), validation: { kind: 'holdout' } };
  const { fit } = await openTable(REVIEWS).result(steps, analysis);
  expect(Object.keys(fit.coefficients)).toEqual(['(Intercept)', 'stars']);
});

test('the finding on free text offers the step, and is gone after it', async () => {
  const findings = async (steps) => (await openTable(REVIEWS).result(steps, { id: 'it', kind: 'profile' })).findings;
  const [found, ...others] = await findings([]);
  expect([found.tag, others]).toEqual(['Text', []]);
  expect((await findings(found.actions[0].steps)).flatMap(({ columns }) => columns)).toEqual([]);
});
