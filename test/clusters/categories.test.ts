import { describe, expect, test } from 'vitest';
import { analysisFor, analysisOptions } from '../../src/analyses/registry';
import { analyse, makeTable, recipeOf, workspaceOf } from '../support/tables';

// Two blocs that vote against each other, with a rebel or a gap here and there.
const bloc = (row) => Number(row >= 12);
const vote = (motion) =>
  Array.from({ length: 24 }, (_, row) =>
    row === 4 * motion ? null : 'ny'[bloc(row) ^ Number(row === 4 * motion + 1)],
  );
const VOTES = Object.fromEntries([0, 1, 2, 3, 4, 5].map((motion) => [`motion${motion}`, vote(motion)]));
const MEMBERS = { member: vote(0).map((_, row) => `Member ${row}`), ...VOTES };
const BLOCS = vote(0).map((_, row) => bloc(row) + 1);

const suggested = (kind, data = MEMBERS) => analysisFor({ kind }).suggest(makeTable(data));

describe('a table of categories alone', () => {
  test.each(['kmedoids', 'hierarchical', 'dbscan', 'cluster-count', 'distances', 'mds'])(
    'opens in %s with Gower’s distance, without its identifier',
    async (kind) => {
      expect(suggested(kind)).toMatchObject({ distance: 'gower', columns: Object.keys(VOTES) });
      expect((await analyse(MEMBERS, suggested(kind))).error).toBeUndefined();
    },
  );

  test.each(['kmedoids', 'hierarchical', 'cluster-count'])('has its blocs found by %s', async (kind) => {
    const result = await analyse(MEMBERS, { ...suggested(kind), k: 2 });
    expect((result.chosen ?? result).clusters).toEqual(BLOCS);
    expect(result.notes.join()).not.toContain('as if they were Euclidean');
  });

  test.each([
    ['kmeans', 'k-medoids'],
    ['mixture', 'k-medoids'],
    ['pca', 'multidimensional scaling'],
  ])('is refused by %s, which points to %s', async (kind, other) => {
    expect(() => suggested(kind)).toThrow(new RegExp(`numbers alone.*${other}.*Gower`));
    expect((await analyse(VOTES, { kind })).error).toMatch(new RegExp(`Gower.*${other}`));
  });

  test('needs no list of columns under Gower’s distance, which is the remedy for any other', async () => {
    const [workspace, recipe] = [workspaceOf(MEMBERS), recipeOf({ analyses: [{ id: 'it', kind: 'kmedoids', k: 2 }] })];
    const [options] = recipe.analyses;
    const { remedy } = await workspace.analyse(recipe, options, workspace.startJob()).catch((error) => error);
    const mended = analysisOptions.parse({ ...options, ...remedy.options });
    expect((await workspace.analyse(recipe, mended, workspace.startJob())).clusters).toEqual(BLOCS);
    expect((await workspace.predictor(recipe, mended, workspace.startJob())).needed).toEqual(Object.keys(VOTES));
  });
});

test('rows that are mostly gaps are named, since Gower’s distance puts them close to many', async () => {
  const options = { kind: 'kmedoids', distance: 'gower', k: 2 };
  expect((await analyse(VOTES, options)).notes.join()).not.toContain('Most values');
  const absent = Object.entries(VOTES).map(([name, votes], motion) => [name, [...votes, motion ? null : 'y']]);
  expect((await analyse(Object.fromEntries(absent), options)).notes.join()).toContain('missing in row 25.');
});

test('a table with numbers opens on those', () => {
  const age = BLOCS.map((_, row) => 30 + ((row * 7) % 11));
  expect(suggested('hierarchical', { ...MEMBERS, age })).toEqual({ kind: 'hierarchical', columns: ['age'] });
});

test('a table of nothing but an identifier is refused for that', () => {
  expect(() => suggested('kmedoids', { member: MEMBERS.member })).toThrow('Identifiers and constants do not count');
});
