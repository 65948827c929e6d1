import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { tableFile } from '../../src/engine/queries/files';
import { guarded, unguarded } from '../../src/table/formula-guard';
import { writeTable, writingNotes } from '../../src/table/write';
import { read } from '../read/read';
import { cellsOf, makeTable, recipeOf, workspaceOf } from '../support/tables';

test('a guarded file says how many cells are, and reads back as it was', async () => {
  const table = makeTable({
    '=name': ['=1+1', '@home', '=1+1', "'=x", '- none -', "'tis", "'90s", 'a=b'],
    n: [-1, -2, 3, 4, 5, 6, 7, 8],
  });
  const text = await (await writeTable(table, 'csv', startJob())).text();
  expect(text.split('\n', 5)).toEqual([`"'=name",n`, `"'=1+1",-1`, `"'@home",-2`, `"'=1+1",3`, `"''=x",4`]);
  expect(writingNotes(table, 'csv')).toEqual([expect.stringContaining('6 cells start like a formula')]);
  expect(writingNotes(table, 'xlsx')).toEqual([]);
  expect((await read(text)).cells).toEqual(cellsOf(table));
});

test('taking the guard off gives any text back', () => {
  const texts = fc.string({ unit: fc.constantFrom(...Array.from("'=+-@ \t1.ea"), ' to '), maxLength: 7 });
  fc.assert(
    fc.property(texts, (text) => unguarded(guarded(text)) === text),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(['-1 to 2+cmd|x', '-1 to A1', '-A1 to 2', '-1 to 2\n=1', '=1 to 2'])('%j is no bin', (text) =>
  expect(guarded(text)).toBe(`'${text}`),
);

test.each([1, 1e-9, 1e25])('bins of negative numbers of size %d need no guard', async (size) => {
  const data = { x: [-9.5, -6, -4, -1, 2, 6.5].map((value) => value * size) };
  const source = recipeOf({ steps: [{ kind: 'bin', column: 'x', bins: 4 }] });
  const { file, notes } = await tableFile(
    { source, format: 'csv' },
    { workspace: workspaceOf(data), work: startJob() },
  );
  const text = await file.text();
  expect(text).toMatch(/^-\S+ to -/m);
  expect([text.includes("'"), notes]).toEqual([false, []]);
});

test.each(['-5 to under -1.5', '-5 and over'])('the bin %j needs no guard', (name) => expect(guarded(name)).toBe(name));

test('a bin that an earlier file guarded is restored too', async () => {
  expect((await read(`band,n\n"'-5 to 3",1\nover 3,2\n`)).cells.band).toEqual(['-5 to 3', 'over 3']);
});
