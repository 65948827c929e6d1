import temml from 'temml';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../build/manual/methods';
import { analysisOptions, ANALYSES } from '../../src/analyses/registry';
import { LEARNERS } from '../../src/learners/registry';
import { adviceOf, topicsOf } from '../../src/present/guide';

const TOPICS = FAMILIES.flatMap(({ topics }) => topics);

test('the manual has the guide of every analysis and learner, and those of tuning and Shapley values', () => {
  expect(new Set(TOPICS.map(({ guide }) => guide)).size).toBe(ANALYSES.length + LEARNERS.length + 2);
});

test.each(TOPICS)('the TeX of $title can be typeset', ({ guide }) => {
  const texts = [guide.does, guide.where ?? '', ...adviceOf(guide).map(({ text }) => text)].map((text) =>
    text.split('$'),
  );
  expect(texts.filter((parts) => parts.length % 2 === 0)).toEqual([]);
  for (const tex of [...(guide.formula ?? []), ...texts.flatMap((parts) => parts.filter((_, at) => at % 2))]) {
    // Without the `tex` tag, a backslash makes a tab or a form feed.
    expect(tex).toMatch(/^[ -~]+$/);
    expect(temml.renderToString(tex, { throwOnError: true })).toContain('<math');
  }
});

const titlesOf = (given) => topicsOf(analysisOptions.parse({ id: 'a', ...given })).map(({ title }) => title);

test('a model leads with its learner, and names its members once', () => {
  const learners = { a: { kind: 'lasso' }, b: { kind: 'lasso' } };
  expect(titlesOf({ kind: 'model', formula: 'y ~ .', learner: { kind: 'vote', learners, tune: {} } })).toEqual([
    'Voting model',
    'Lasso',
    'Tuning',
    'Regression or classifier',
  ]);
});

test('the number of clusters comes with the method that it fits', () => {
  expect(titlesOf({ kind: 'cluster-count', method: 'mixture' })).toEqual(['Number of clusters', 'Gaussian mixture']);
});
