import { expect, test } from 'vitest';
import { readColumn } from '../read/read';
import { analyse } from '../support/tables';
import { tableUnder } from './manual';

const of = (cell) => Array.from({ length: 30 }, (_, i) => cell(i));
const [a, b, c] = [1, 2, 3].map((k) => of((i) => 3 + Math.sin(k * i)));
const text = of((i) => (i % 2 ? 'North' : 'West Ltd'));
const day = of((i) => `2024-01-${10 + (i % 20)}`);
const texts = { region: text, name: text, first: text, last: text, code: text };
const TABLE = { a, b, c, x: a, price: b, 'floor area': c, ...texts, y: of((i) => i) };
const examplesUnder = (...place) => tableUnder(...place).flatMap(({ examples }) => examples);

test.each(examplesUnder('docs/methods/regression.md', 'Formulas'))('the formula y ~ %s fits', async (terms) => {
  const { fit, error } = await analyse(TABLE, { kind: 'model', formula: `y ~ ${terms}`, learner: { kind: 'linear' } });
  expect({ error, rows: fit?.rows }).toEqual({ rows: 30 });
});

// The other cells list operators, or the bare names of functions.
const expressions = examplesUnder('docs/preparing.md', 'Expressions').filter((code) => /[("`]|^\d/.test(code));

test.each(expressions)('the expression %s makes a column', async (expression) => {
  const steps = [{ kind: 'derive', column: 'new', expression }];
  expect((await analyse({ ...TABLE, born: day, sold: day }, { kind: 'rows' }, { steps })).columns.new).toHaveLength(30);
});

const numbers = tableUnder('docs/files.md', 'Cells').flatMap(({ examples, meaning }) =>
  Number.isFinite(Number(meaning)) ? examples.map((cell) => [cell, Number(meaning)]) : [],
);

test.each(numbers)('the cell %s is read as %d', async (cell, value) => {
  expect((await readColumn([cell, cell])).x).toEqual([value, value]);
});
