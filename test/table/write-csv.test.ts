import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { delimited, writeCsv } from '../../src/table/write/csv';
import { makeTable } from '../support/tables';

const texts = fc.string({ unit: fc.constantFrom(...'a1.-=@", \t\r\n\ufeff'.split('')), minLength: 1, maxLength: 4 });

test('a table is written as Papa Parse writes its cells', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.option(texts), fc.option(fc.integer()))), async (drawn) => {
      const rows = [['a', -1.5], ...drawn];
      const table = makeTable({ text: rows.map(([text]) => text), number: rows.map(([, number]) => number) });
      expect(await finish(writeCsv(table)).text()).toBe(delimited([['text', 'number'], ...rows]));
    }),
    { seed: 1 },
  ));
