import { expect, test } from 'vitest';
import { randomStream } from '../../src/numeric/random';
import { assay, write } from './command';

const line = { id: 'line', kind: 'model', formula: 'y ~ x', learner: { kind: 'linear' } };
write('small.csv', 'x,y\n1,3\n2,5\n3,7\n4,9\n');
const small = write('small.json', { format: 1, data: { file: 'small.csv' }, analyses: [line] });
const slope = ({ stdout }) => JSON.parse(stdout).results.line.fit.coefficients.x.estimate;

test('the data file is found beside the recipe, or named by --data', () => {
  expect(slope(assay('run', small))).toBeCloseTo(2, 12);
  expect(slope(assay('run', small, '--data', write('other.csv', 'x,y\n1,10\n2,20\n3,30\n')))).toBeCloseTo(10, 12);
});

test('seconds are printed only on request', () => {
  expect(Object.keys(JSON.parse(assay('run', small).stdout))).toEqual(['results']);
  expect(Object.keys(JSON.parse(assay('run', small, '--timings').stdout).seconds)).toEqual(['read', 'line']);
});

test('an analysis that cannot run gives its error, and the others still run', () => {
  const analyses = [{ ...line, id: 'typo', formula: 'y ~ z' }, line];
  const ran = assay('run', write('typo.json', { format: 1, data: { file: 'small.csv' }, analyses }));
  expect(ran.status).toBe(1);
  expect(JSON.parse(ran.stdout).results.typo).toEqual({ error: expect.stringContaining('There is no column “z”') });
  expect(slope(ran)).toBeCloseTo(2, 12);
});

const PICTURE = Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489', 'hex');

test.each([
  [['run', small, '--data', write('empty.csv', '')], '“empty.csv” is empty'],
  [['run', small, '--data', write('picture.csv', PICTURE)], 'picture'],
  [['run', small, '--data', write('header.csv', 'x,y\n')], 'no rows'],
  [['run', small, '--data', 'nowhere.csv'], 'there is no such file'],
  [['run', write('broken.json', '{')], 'not valid JSON'],
  [['run', small, '--workers', '0'], '--workers takes a whole number'],
  [['walk'], 'There is no command'],
])('%j fails with a plain message', (args, cause) => {
  const { status, stdout, stderr } = assay(...args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('the number of workers changes no byte', () => {
  const { uniform, below } = randomStream(7);
  const rows = Array.from({ length: 70_000 }, () => {
    const [a, b, kind] = [uniform(), uniform(), below(12)];
    return [
      a,
      below(20) ? b : '',
      `kind ${kind}`,
      a * b + kind / 9 + uniform(),
      a + uniform() > 1 ? 'yes' : 'no',
    ].join();
  });
  write('large.csv', `a,b,kind,y,flag\n${rows.join('\n')}\n`);
  const contest = (id, formula, kind) => ({
    id,
    kind: 'compare',
    formula,
    validation: { kind: 'folds', k: 2 },
    learners: { [kind]: { kind }, forest: { kind: 'forest', trees: 12, maxDepth: 8 } },
  });
  const analyses = [
    { id: 'quality', kind: 'profile' },
    { id: 'groups', kind: 'kmeans', columns: ['a', 'y'], k: 4, silhouette: false },
    contest('number', 'y ~ .', 'linear'),
    contest('class', 'flag ~ .', 'logistic'),
  ];
  const recipe = write('large.json', {
    format: 1,
    data: { file: 'large.csv' },
    steps: [{ kind: 'impute', columns: ['b'] }],
    analyses,
  });
  const [one, three] = ['1', '3'].map((workers) => assay('run', recipe, '--workers', workers));
  expect({ status: one.status, stderr: one.stderr }).toEqual({ status: 0, stderr: '' });
  expect(three.stdout).toBe(one.stdout);
});

test('predict hands back the new file’s cells as they were written', () => {
  const lines = [
    'id,x,share,price,day,note',
    '1.10,2.50,12%,"$1,200",03/04/2024,N/A',
    '9007199254740993.0,1e0,-3.5%,-$5,13/04/2024,null',
    ...Array.from({ length: 8 }, () => '7,3,1%,$1,01/01/2024,a'),
    '+8,4,unknown,-,,?',
  ];
  const { stdout } = assay('predict', small, '--new', write('spelt.csv', lines.join('\n')));
  const printed = stdout.trimEnd().split('\n');
  expect(printed.map((row) => row.split(',').slice(0, -3).join())).toEqual(lines);
  expect(Number(printed[1].split(',').at(-3))).toBeCloseTo(6, 9);
});

test('predict prints the new file with its predictions, and its notes apart', () => {
  const { status, stdout, stderr } = assay(
    'predict',
    small,
    '--model',
    'line',
    '--new',
    write('new.csv', 'name,x\n"b, c",2.5\na,\n'),
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^name,x,prediction,lower,upper,reason\n"b, c",2\.5,(6|6\.0{9}\d*|5\.9{9}\d*),.*\na,,,,,“x” is missing\n$/,
  );
  expect(stderr).toContain('1 row got no prediction');
  expect(assay('predict', small, '--model', 'other', '--new', 'small.csv').status).toBe(1);
});
