import { expect, test } from 'vitest';
import { assay, write } from './command';

const TITLED = 'Staff in January\nAll shops\nname,sex,age\nAnn,M,30\nBob,M,41\n';
const next = write('other-february.csv', 'name,sex,age\nEd,M,30\nFay,F,41\nGil,M,29\nBob,M,41\n');

const recipeFor = (file, settings, steps) =>
  write('other.json', { format: 1, data: { file, ...settings }, steps, analyses: [{ id: 'a', kind: 'rows' }] });

const STEPS = [
  { kind: 'edit', column: 'sex', row: 1, value: 'F', was: 'M' },
  { kind: 'keep-rows', rows: [2], keep: false },
];

test('--data holds settings and picked rows to the recipe’s own file', () => {
  write('other-january.csv', TITLED);
  const recipe = recipeFor('other-january.csv', { header: 3 }, STEPS);
  const { stdout, stderr, status } = assay('run', recipe, '--data', next);
  expect(status).toBe(0);
  expect(stderr).toContain('The header is set to row 3, but row 1 looks like the header.');
  const { columns, notes } = JSON.parse(stdout).results.a;
  expect(columns).toMatchObject({ name: ['Ed', 'Fay', 'Gil'], sex: ['M', 'F', 'M'] });
  expect(notes.join()).toContain('“Correct sex in row 1” is switched off');

  const report = assay('report', recipe, '--data', next).stdout;
  expect(report).toContain('Switched off: its row is not found in this data');
  expect(report).toContain('The header is set to row 3');
});

test('without its own file a recipe picks rows by number, and says so', () => {
  const { stdout, stderr } = assay('run', recipeFor('other-gone.csv', {}, STEPS), '--data', next);
  expect(JSON.parse(stdout).results.a.columns.name).toEqual(['Ed', 'Gil', 'Bob']);
  expect(stderr).toContain('Rows are picked by their numbers alone');
});

test('new rows whose dates contradict the date order are read their own way, with a note', () => {
  const days = Array.from({ length: 12 }, (_, i) => `0${1 + (i % 9)}/01/2024,${1 + (i % 9)}\n`);
  write('other-days.csv', `day,y\n${days.join('')}`);
  const model = { id: 'm', kind: 'model', formula: 'y ~ day', learner: { kind: 'linear' } };
  const recipe = write('other-model.json', {
    format: 1,
    data: { file: 'other-days.csv', dateOrder: 'dmy' },
    analyses: [model],
  });
  const { stdout, stderr } = assay(
    'predict',
    recipe,
    '--new',
    write('other-new.csv', 'id,day\nA,01/02/2024\nB,01/20/2024\n'),
  );
  const [, ...rows] = stdout.trim().split(/\r?\n/);
  expect(rows.map((row) => Math.round(Number(row.split(',')[2])))).toEqual([2, 20]);
  expect(stderr).toContain('The date order is set to day, month, year, but another order fits');
});
