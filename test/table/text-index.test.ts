import fc from 'fast-check';
import { expect, test } from 'vitest';
import { categoryOf, mapLevels, withLevels } from '../../src/table/levels';
import { TextIndex } from '../../src/table/text-index';

const text = fc.string({ unit: fc.constantFrom('a', 'b', '\0', '😀'), maxLength: 3 });
const texts = fc.array(text, { size: 'medium' });

function indexOfTexts(given) {
  const index = new TextIndex(given.length);
  for (const each of given) index.add(each);
  return index;
}

test('an index numbers texts as a list of the distinct ones does', () => {
  fc.assert(
    fc.property(texts, texts, (added, sought) => {
      const [index, distinct] = [indexOfTexts(added), [...new Set(added)]];
      expect(index.texts).toEqual(distinct);
      for (const each of sought) expect(index.find(each)).toBe(distinct.indexOf(each));
    }),
    { seed: 1 },
  );
});

test('texts with the same hash stay apart', () => {
  // Among 400,000 texts, a 32-bit hash repeats about twenty times.
  const many = Array.from({ length: 400_000 }, (_, i) => (Math.imul(i, 2654435761) >>> 0).toString(36) + i);
  expect(indexOfTexts(many).texts.length).toBe(many.length);
});

test('cells keep their texts under other levels, and follow their levels to new names', () => {
  const cellsOf = ({ codes, levels }) => Array.from(codes, (code) => levels[code] ?? null);
  fc.assert(
    fc.property(texts, texts, fc.array(fc.tuple(text, fc.option(text))), (cells, others, pairs) => {
      const column = categoryOf('c', cells.length, (row) => cells[row]);
      for (const levels of [[...new Set(others)], [...new Set([...others, ...cells])].sort()])
        expect(cellsOf(withLevels(column, levels))).toEqual(cells.map((cell) => (levels.includes(cell) ? cell : null)));
      const map = new Map(pairs);
      const newName = (level) => (map.has(level) ? map.get(level) : level);
      const mapped = mapLevels(column, newName);
      expect(cellsOf(mapped)).toEqual(cells.map(newName));
      expect(mapped.levels).toHaveLength(new Set(cells.map(newName).filter((name) => name !== null)).size);
    }),
    { seed: 1 },
  );
});
