import { expect, test } from 'vitest';
import { quoted, quotedList } from '../../src/core/words';
import { colourOf, coloursAmong, LIGHT } from '../../src/present/palette';
import { shortenerOf } from '../../src/ui/plot/text';

test('long names that differ only in the middle stay different, and still fit', () => {
  const names = [1, 2, 12, 120].map((wave) => `Satisfaction with the delivery (wave ${wave}, adjusted for season)`);
  const short = [...names, 'Age'].map(shortenerOf([...names, 'Age'], 160));
  expect(new Set(short).size).toBe(5);
  expect(short[2]).toBe('Satisfactio…12, adjuste…');
  expect(short[4]).toBe('Age');
  expect(Math.max(...short.map(({ length }) => length))).toBeLessThanOrEqual(24);
});

test('a message keeps the end of a long name', () => {
  expect(quoted(`${'long '.repeat(30)}2019`)).toMatch(/^“long .{30,40}….{10,20} 2019”$/);
});

test('a list spells out fewer names when they are long', () => {
  const names = (start) => Array.from({ length: 9 }, (_, i) => start + i);
  expect(quotedList(names('x'))).toBe('“x0”, “x1”, “x2”, “x3”, “x4” and 4 more');
  expect(quotedList(names('x'.repeat(60)))).toMatch(/^“x+0”, “x+1” and 7 more$/);
  expect(quotedList(names('x'.repeat(70)).slice(0, 2))).toMatch(/0” and “x+1”$/);
});

test('levels past the palette take the colours that their legend leaves free', () => {
  const codes = [0, 2, 12, 60, 138];
  expect(codes.map(coloursAmong(codes))).toEqual([0, 2, 12, 1, 3]);
});

test('each of 60 levels has a colour of its own, whichever others share its legend', () => {
  const codes = [...Array(60).keys()];
  expect(new Set(codes.map((code) => colourOf(LIGHT, code))).size).toBe(60);
  expect(codes.map((code) => coloursAmong([0, code])(code))).toEqual(codes);
});
