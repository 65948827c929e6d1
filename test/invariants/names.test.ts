import fc from 'fast-check';
import { test } from 'vitest';
import { nameCode } from '../../src/table/expression/syntax';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { casesOf, describeCase, numbersOf, outcomeOf, SUBJECTS } from './cases';
import { AWKWARD, ordinaryTables } from './tables';

const NAMES = [...AWKWARD, 'Z', 'x:y', 'a[b]', 'log', '(Intercept)', 'a ~ b', 'toString', 'if', '$&', '名前'];
const CODE = ['formula', 'where', 'expression'];

function renamed({ table, options }, names) {
  const rename = (text, spell = String) => text.replace(/col(\d)_/g, (_, index) => spell(names[index]));
  return {
    table: { ...table, columns: table.columns.map((column) => ({ ...column, name: rename(column.name) })) },
    options: JSON.parse(JSON.stringify(options), (key, value) =>
      typeof value === 'string' ? rename(value, CODE.includes(key) ? nameCode : String) : value,
    ),
  };
}

test.each(SUBJECTS)('$kind gives the same numbers whatever the columns are called', PATIENCE, (subject) => {
  const cases = fc
    .tuple(casesOf(subject, ordinaryTables), fc.shuffledSubarray(NAMES, { minLength: 8, maxLength: 8 }))
    .map(([given, names]) => ({ ...given, names }));
  return holds(cases, { results: 2, describe: describeCase }, async (given) => {
    const plain = await unlessRefused(() => outcomeOf(given));
    if (!plain) return false;
    const odd = await outcomeOf(renamed(given, given.names));
    for (const key of Object.keys(plain.result))
      if (key !== 'view' && numbersOf(odd.result[key]) !== numbersOf(plain.result[key]))
        throw new Error(`${key} changes`);
    return true;
  });
});
