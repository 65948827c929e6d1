import { expect, it } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { search } from '../../src/ui/palette/search';
import { soughtBy } from '../../src/ui/shell/sought';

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
  expect(soughtBy('watch', typed)?.algorithm).toBe(algorithm);
});

it.each([
  ['boosting', 'boosting'],
  ['random forest model', 'forest'],
  ['tree', 'cart'],
  ['ridge regression', 'ridge'],
  ['voting', 'vote'],
  ['clusterwise', 'clusterwise'],
  ['regr', undefined],
  ['model', undefined],
  ['naive bayes', 'naive-bayes'],
])('a search for “%s” fits %s', (typed, kind) => {
  const sought = soughtBy('model', typed);
  expect(sought && analysisOptions.parse({ id: 'm', kind: 'model', formula: 'y ~ .', ...sought }).learner.kind).toBe(
    kind,
  );
  expect(soughtBy('compare', typed)).toBeUndefined();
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
