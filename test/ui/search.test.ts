import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { search } from '../../src/ui/common/search';
import { fitsPattern } from '../../src/ui/forms/wildcards';
import { ANALYSIS_CHOICES } from '../../src/ui/shell/choices';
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

const firstFor = (choices, typed) => {
  const groups = [...new Set(choices.map(({ group }) => group))];
  const sections = groups.map((title) => ({ title, commands: choices.filter(({ group }) => group === title) }));
  return search(sections, typed)[0]?.commands[0].value;
};

it.each([
  ['ANOVA', 'groups'],
  ['chi square', 'groups'],
  ['Mann-Whitney', 'groups'],
  ['paired t-test', 'mean-test'],
  ['PCA', 'pca'],
  ['MDS', 'mds'],
  ['kmeans', 'kmeans'],
  ['k means', 'kmeans'],
  ['PAM', 'kmedoids'],
  ['dendrogram', 'hierarchical'],
  ['logistic regression', 'model'],
  ['decision tree', 'model'],
  ['kNN', 'model'],
  ['random forest', 'model'],
  ['ROC', 'compare'],
  ['Spearman', 'correlation'],
  ['bar chart', 'chart'],
])('Add finds “%s” by its standard name', (typed, kind) => {
  expect(firstFor(ANALYSIS_CHOICES, typed)).toBe(kind);
});

it('a pattern fits the names that its regular expression does', () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  const expression = (pattern) => new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`, 'i');
  fc.assert(
    fc.property(
      text('aAb'),
      text('ab*?'),
      (name, pattern) => fitsPattern(name, pattern) === expression(pattern).test(name),
    ),
    { seed: 1, numRuns: 2000 },
  );
});
