// Choices that the engine resolves against the data, and that the script must take as they were resolved.
import Papa from 'papaparse';
import { after, attach, contents, number, probe, rows } from './r-support.js';

const timed = Papa.unparse(
  rows.slice(0, 60).map(({ a }, i) => ({
    a,
    at: i % 13 ? new Date(Date.UTC(2024, 0, 29, 2 * i)).toISOString().slice(0, 19) : null,
    price: ['$1,200', '15', '(3)', 'none'][i % 4],
    spelt: ['3 March 2024', '2024-03-05', '31/03/2024'][i % 3],
    stamp: 20240301 + (i % 5),
  })),
);
const where = (condition, more) =>
  after({ kind: 'filter', where: condition, ...more }, { kind: 'drop', columns: ['at'] });
const converted = (column, to) =>
  after(
    { kind: 'convert', column, to },
    ...(to === 'date' ? [{ kind: 'convert', column, to: 'number' }] : []),
    ...(column === 'at' ? [] : [{ kind: 'drop', columns: ['at'] }]),
  );
const days = {
  ...Object.fromEntries(['<=', '>', '==', '!='].map((test) => [`day ${test}`, where(`at ${test} "2024-01-31"`)])),
  'day first': where('"2024-01-31" >= at + 1 && a < 0.9'),
  instant: where('at <= "2024-01-31T00:00"'),
  among: where('isIn(at, "2024-01-30", "2024-02-01T02:00")'),
  removed: where('at > "2024-01-31"', { remove: true }),
  'dressed numbers': converted('price', 'number'),
  'spelt dates': converted('spelt', 'date'),
  'number as date': converted('stamp', 'date'),
  'date as number': converted('at', 'number'),
  'date as category': converted('at', 'category'),
};

const columns = ['u', 'v', 'b'];
const few = [{ kind: 'filter', where: 'a > 0.9' }];
const coordinates = (options, within) =>
  probe(
    { kind: 'mds', columns, steps: few, ...options },
    't(result)',
    (result) => Object.values(result.points),
    within,
  );
const maps = {
  flipped: coordinates({ flip: [2] }),
  aligned: coordinates({ method: 'metric', flip: [1] }, 0.02),
  principal: coordinates({ method: 'metric', align: false }, 0.02),
  loadings: probe({ kind: 'pca', columns, flip: [1, 3] }, 't(result$rotation)', ({ loadings }) =>
    Object.values(loadings),
  ),
  map: { analysis: { kind: 'mds', columns, flip: [1] } },
  added: after(attach('loadings'), attach('map')),
};

const coefficientsOf = ({ fit }) => Object.values(fit.coefficients).map(({ estimate }) => estimate);
const names = {
  named: probe(
    { kind: 'kmeans', columns: ['u', 'v'], names: ['zeta', '', 'alpha'] },
    'table(named)[c("zeta", "2", "alpha")]',
    ({ sizes }) => Object.values(sizes),
  ),
  'named column': after(attach('named')),
  'named in folds': number({ kind: 'linear' }, undefined, {
    formula: 'y ~ a + I(cluster == "alpha")',
    steps: [attach('named')],
  }),
  'named reference': probe(
    { kind: 'model', formula: 'y ~ cluster', learner: { kind: 'linear' }, steps: [attach('named')] },
    'coef(model)',
    coefficientsOf,
  ),
};

export const CHOICES = {
  days: { contents: timed, data: { types: { price: 'category', spelt: 'category' } }, cases: days },
  choices: { contents, cases: { ...maps, ...names } },
};
