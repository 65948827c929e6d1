import fc from 'fast-check';
import { expect } from 'vitest';
import { lengthOf } from '../../src/table/column';
import { cellsOf } from '../support/tables';

export const piecesOf = (pieces, maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });

/** A sound text with a few stretches cut, doubled or replaced by `pieces`, so that it gets deep into its parser. */
export function damaged(texts, pieces) {
  const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 3, 12), fc.constantFrom('', undefined, ...pieces));
  return fc.tuple(texts, fc.array(edit, { maxLength: 3 })).map(([sound, edits]) =>
    edits.reduce((text, [place, length, piece]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + (piece ?? text.slice(at, at + length).repeat(2)) + text.slice(at + length);
    }, sound),
  );
}

/** The same for bytes: a few are overwritten, and the end may be lost. */
export const damagedBytes = (files) =>
  fc
    .tuple(files, fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 }), fc.option(fc.nat(), { freq: 2 }))
    .map(([sound, edits, end]) => {
      const bytes = Uint8Array.from(sound);
      for (const [place, byte] of edits) bytes[place % bytes.length] = byte;
      return end % 3 === 1 ? bytes.slice(0, end % bytes.length) : bytes;
    });

/** A refusal may quote the user's own “NaN”, so only what stands outside quotes counts. */
export const BROKEN_UNQUOTED = { test: (text) => /NaN|undefined|Infinity|\[object/.test(text.replace(/“[^]*”/, '')) };

export function expectWhole({ table, notes }) {
  const { columns, rowNumbers } = table;
  expect(new Set(columns.map(lengthOf)), 'lengths').toEqual(new Set([rowNumbers.length]));
  expect(new Set(columns.map(({ name }) => name).filter(Boolean)).size, 'names').toBe(columns.length);
  for (const { values, codes, levels } of columns) {
    if (values) expect(values.includes(Infinity) || values.includes(-Infinity), 'infinite').toBe(false);
    else expect(codes.every((code) => code < levels.length) && new Set(levels).size, 'levels').toBe(levels.length);
  }
  expect(notes.filter(BROKEN_UNQUOTED.test), 'notes').toEqual([]);
  // Throws on a date out of range.
  cellsOf(table);
}
