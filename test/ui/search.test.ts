import { expect, it } from 'vitest';
import { search } from '../../src/ui/palette/search';
import { soughtBy } from '../../src/ui/shell/choices';

it.each([
  ['EM', 'mixture'],
  ['boosting', 'adaboost'],
  ['watch a tree', 'tree'],
  ['overfitting', 'polynomial'],
  ['over-fitting depth', 'depth'],
  ['k-means', 'kmeans'],
  ['watch an algorithm', undefined],
  ['step by step', undefined],
  ['', undefined],
])('a search for “%s” watches %s', (typed, algorithm) => {
  expect(soughtBy(typed)?.algorithm).toBe(algorithm);
});

it('puts the start of a word, even of a keyword, before its middle', () => {
  const commands = [
    { title: 'Remove' },
    { title: 'Mixture', keywords: 'EM' },
    { title: 'Clouds (EM)' },
    { title: 'Other' },
  ];
  const [found] = search([{ title: 'Do', commands }], 'em');
  expect(found.commands.map(({ title }) => title)).toEqual(['Clouds (EM)', 'Mixture', 'Remove']);
});
