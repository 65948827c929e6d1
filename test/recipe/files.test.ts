import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits';
import { packTask, unpack } from '../../src/recipe/bundle';
import { matchedFiles } from '../../src/recipe/files';
import { loadRecipe } from '../../src/recipe/load';
import { dataOf } from '../../src/recipe/tables';

const fileOf = (name, text) => ({ name, bytes: new Blob([text]) });
const recipeOn = ([file, ...others]) => ({
  format: 1,
  data: { file },
  tables: Object.fromEntries(others.map((other, at) => [`t${at}`, { data: { file: other } }])),
});

test('a project file keeps apart files of one name, holds each once, and leaves out the unused', async () => {
  const paths = ['jan/sales.csv.gz', 'feb/sales.csv.gz', 'SALES.csv.gz', 'jan/sales.csv.gz'];
  const files = new Map([...paths, 'unused.csv'].map((path) => [path, fileOf(path.split('/').at(-1), path)]));
  const packed = await packTask.run({ recipe: loadRecipe(JSON.stringify(recipeOn(paths)), 'r'), files });
  expect(Object.keys(unzipSync(new Uint8Array(await packed.arrayBuffer())))).toEqual([
    'recipe.json',
    'data/sales.csv.gz',
    'data/sales (2).csv.gz',
    'data/SALES (3).csv.gz',
  ]);
  const opened = await unpack({ name: 'p.assay', bytes: packed });
  const texts = [...dataOf(opened.recipe).values()].map(({ file }) => opened.files.get(file).bytes.text());
  expect(await Promise.all(texts)).toEqual(paths);
});

test('a zip made elsewhere may have files of one name in two folders, and its files count together', async () => {
  const recipe = strToU8(JSON.stringify(recipeOn(['a/x.csv', 'b/x.csv'])));
  const zip = Buffer.from(
    zipSync({ 'recipe.json': recipe, 'a/x.csv': strToU8('a'), 'b/x.csv': strToU8('b') }, { level: 0 }),
  );
  const { files } = await unpack(fileOf('p.assay', zip));
  expect([await files.get('x.csv').bytes.text(), await files.get('x (2).csv').bytes.text()]).toEqual(['a', 'b']);

  const last = zip.lastIndexOf('PK\x01\x02');
  for (const at of [last, zip.lastIndexOf('PK\x01\x02', last - 1)]) zip.writeUInt32LE(0.6 * LIMITS.fileBytes, at + 24);
  await expect(unpack(fileOf('p.assay', zip))).rejects.toThrow('The data in “p.assay” unpacks to 2,400 MB');
});

test.each([
  [['x/a.csv', 'y\\b.csv'], ['b.csv', 'a.csv', 'c.csv'], { 'x/a.csv': 'a.csv', 'y\\b.csv': 'b.csv' }],
  [['a.csv', 'b.csv'], ['new.csv', 'a.csv'], { 'a.csv': 'a.csv', 'b.csv': 'new.csv' }],
  [['a.csv', 'b.csv'], ['new.csv'], {}],
  [['jan/a.csv', 'feb/a.csv'], ['a.csv', 'a.csv'], {}],
])('%j are matched with %j only where there is no doubt', (paths, names, expected) => {
  const matched = matchedFiles(
    paths,
    names.map((name) => ({ name })),
  );
  expect(Object.fromEntries([...matched].map(([path, { name }]) => [path, name]))).toEqual(expected);
});
