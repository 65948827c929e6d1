import { expect, test } from 'vitest';
import { longestFractions, tableTexts, typicalPads } from '../../src/present/format';

test('a heading is padded as its column’s typical number is', () => {
  const columns = ['text', 'number', 'count'].map((format) => ({ title: format, format }));
  const rows = [204, -115, 0.00134, { reason: 'None.' }].map((value) => ({ cells: ['a.b', value, 1] }));
  const block = { columns, rows };
  const texts = tableTexts(block);
  expect(typicalPads(block, texts, longestFractions(block, texts))).toEqual([0, '.00134'.length, 0]);
});
