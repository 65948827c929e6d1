import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { predictFile } from '../../src/engine/predict';
import { sql } from '../../src/engine/queries/sql';
import { Workspace } from '../../src/engine/workspace';
import { rScript } from '../../src/export/r';
import { fileOf } from '../read/read';
import { writeSav } from '../read/sav-writer';
import { times } from '../support/lists';
import { near } from '../support/near';
import { hasR, runInR } from '../support/r';
import { recipeOf } from '../support/tables';
import { linear } from './support';

const labels = [
  [1, 'Never'],
  [2, "It's rare"],
  [5, 'Always'],
];
const codes = times(30, (row) => labels[row % 3][0]);
const workspace = new Workspace();
const survey = writeSav([
  { name: 'q', labels, cells: codes },
  { name: 'y', cells: codes.map((code) => 10 * code) },
]);
workspace.addFile('d.csv', { ...fileOf(survey, 'survey.sav'), isOnDisk: true });

const BY_CODES = [{ kind: 'convert', column: 'q', to: 'number' }];
const WITHOUT_RARE = [{ kind: 'missing', column: 'q', codes: [2] }, ...BY_CODES];
const recipeWith = (steps) => recipeOf({ steps, analyses: [{ id: 'it', ...linear('y ~ q') }] });

test.each([
  ['labels', 'q\nAlways\nNever\n'],
  ['codes', 'q\n5\n1\n'],
  ['labelled codes', writeSav([{ name: 'q', labels, cells: [5, 1] }])],
  ['codes that lack a label', writeSav([{ name: 'q', labels: labels.slice(1), cells: [5, 1] }])],
])('a model of a labelled column predicts from a file of %s', async (_, fresh) => {
  for (const recipe of [[], BY_CODES].map(recipeWith)) {
    const { added } = await predictFile(workspace, recipe, recipe.analyses[0], fileOf(fresh), workspace.startJob());
    expect([...added[0].values]).toEqual(near([50, 10]));
  }
});

test('a label is declared missing by its code', async () => {
  const recipe = recipeWith(WITHOUT_RARE);
  const fresh = fileOf("q\nAlways\nIt's rare\n2\n");
  const { added } = await predictFile(workspace, recipe, recipe.analyses[0], fresh, workspace.startJob());
  expect([...added[0].values].map(Math.round)).toEqual([50, NaN, NaN]);
});

test.each([
  [BY_CODES, 20],
  [WITHOUT_RARE, null],
])('SQL takes the codes of the labels, after %j', async (steps, rare) => {
  const source = recipeWith(steps);
  const request = { source, options: source.analyses[0], dialect: 'duckdb', table: 'fresh' };
  const { text } = await sql(request, { workspace, work: workspace.startJob() });
  const database = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
  await database.run(`CREATE TABLE fresh AS FROM (VALUES ('Always'), ('It''s rare'), ('1'), ('other')) AS t(q)`);
  const rows = (await database.runAndReadAll(text)).getRowObjectsJS();
  expect(rows.map(({ prediction }) => prediction)).toEqual(near([50, rare, 10, null]));
});

test.skipIf(!hasR)('R takes the codes of the labels, from a copy of the data', async () => {
  const recipe = recipeOf({ steps: WITHOUT_RARE });
  const { script, holdsData } = await rScript(workspace, recipe, workspace.startJob(), Infinity);
  const check = 'stopifnot(identical(replace(data$y, data$y == 20, NA), 10 * data$q))';
  expect(holdsData).toBe(true);
  expect(runInR([{ 'script.R': `${await script.text()}\n${check}\n` }])).toEqual(['ok']);
});
