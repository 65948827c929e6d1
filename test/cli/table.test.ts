import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { read } from '../read/read';
import { assay, COMMAND, write } from './command';

write('shops.csv', 'shop,day,sales\n=1+1,2024-03-01,5\nb,2024-03-02,\nc,2024-03-03,-7.5\n');
const recipe = write('shops.json', {
  format: 1,
  data: { file: 'shops.csv' },
  steps: [{ kind: 'rename', column: 'sales', to: 'sold' }],
  analyses: [],
});

test('CSV is printed, and its guards are told on standard error', () => {
  const { status, stdout, stderr } = assay('table', recipe, '--to', 'csv', '--table', 'main');
  expect([status, stdout]).toEqual([0, `shop,day,sold\n"'=1+1",2024-03-01,5\nb,2024-03-02,\nc,2024-03-03,-7.5\n`]);
  expect(stderr).toContain('1 cell starts like a formula');
});

test.each(['xlsx', 'parquet'])('%s holds the prepared table', async (format) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, 'table', recipe, '--to', format]);
  expect([status, String(stderr)]).toEqual([0, '']);
  expect((await read(stdout, {}, `out.${format}`)).cells).toEqual({
    shop: ['=1+1', 'b', 'c'],
    day: ['2024-03-01', '2024-03-02', '2024-03-03'],
    sold: [5, null, -7.5],
  });
});

test.each([
  [[], 'needs --to csv, xlsx or parquet'],
  [['--to', 'ods'], 'needs --to csv, xlsx or parquet'],
  [['--to', 'csv', '--table', 'orders'], 'no table “orders”. Its only table is “main”'],
])('%j is refused', (flags, message) => {
  expect(assay('table', recipe, ...flags)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('predictions tell of their guards too, and guard no cell twice', () => {
  write(
    'line.csv',
    `x,y\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((x) => `${x},${2 * x + (x % 3)}`).join('\n')}\n`,
  );
  const analyses = [{ id: 'm', kind: 'model', formula: 'y ~ x', learner: { kind: 'linear' } }];
  const model = write('line.json', { format: 1, data: { file: 'line.csv' }, analyses });
  const { stdout, stderr } = assay('predict', model, '--new', write('new.csv', `who,x\n@ann,1\n"'=b",2\nc,3\n`));
  expect(stdout.split('\n', 4).map((line) => line.split(',')[0])).toEqual(['who', `"'@ann"`, `"'=b"`, 'c']);
  expect(stderr).toContain('2 cells start like a formula');
});
