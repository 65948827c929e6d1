import { expect, it } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { watchingOf } from '../../src/analyses/watch/offer';

const COLUMNS = [...['a', 'b', 'c'].map((name) => ({ name, type: 'number' })), { name: 'g', type: 'category' }];
const CLASSES = { target: 'g', classes: ['p', 'q'], fit: { importance: { a: 0.1, b: 0.2, c: 0.7 } } };

function offered(options, result = {}) {
  const watching = watchingOf(analysisOptions.parse({ id: 'o', ...options }), result, COLUMNS);
  return watching && analysisOptions.parse({ id: 'w', ...watching });
}

const model = (learner, formula = 'g ~ .') => ({ kind: 'model', formula, learner });

it.each([
  [
    { kind: 'kmeans', k: 5, columns: ['c', 'b', 'a'] },
    { algorithm: 'kmeans', k: 5, x: 'c', y: 'b' },
  ],
  [
    { kind: 'mixture', x: 'b', y: 'c', covariance: 'diagonal' },
    { x: 'b', y: 'c', covariance: 'diagonal' },
  ],
  [{ kind: 'hierarchical' }, { algorithm: 'hierarchical', linkage: 'ward', x: 'a', y: 'b' }],
  [
    { kind: 'dbscan', columns: ['a', 'c'], eps: 0.4 },
    { algorithm: 'dbscan', eps: 0.4 },
  ],
  [
    { kind: 'mds', input: 'distances' },
    { algorithm: 'mds', input: 'distances', method: 'metric' },
  ],
  [model({ kind: 'cart' }), { algorithm: 'tree', x: 'c', y: 'b', classes: 'g' }],
  [model({ kind: 'adaboost', trees: 500 }, 'g ~ . - c'), { algorithm: 'adaboost', x: 'b', y: 'a', trees: 30 }],
  [model({ kind: 'network', hidden: [4] }), { algorithm: 'network', hidden: [4], activation: 'relu' }],
])('%j is watched with its own settings', (options, expected) => {
  expect(offered(options, CLASSES)).toMatchObject(expected);
});

it.each([
  [{ kind: 'pca' }],
  [{ kind: 'kmeans', columns: ['a'] }],
  [{ kind: 'hierarchical', linkage: 'divisive' }],
  [{ kind: 'hierarchical', input: 'distances' }],
  [{ kind: 'dbscan', distance: 'gower' }],
  [model({ kind: 'logistic' }), CLASSES],
  [model({ kind: 'cart' }, 'a ~ .'), { target: 'a', fit: {} }],
])('%j is not offered', (options, result?) => expect(offered(options, result)).toBeUndefined());
