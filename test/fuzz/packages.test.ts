import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'vitest';
import { read } from '../read/read';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { BROKEN_UNQUOTED, damagedBytes, expectWhole } from './support';

const FOLDER = new URL('../read/files/packages/', import.meta.url);

const filesLike = (pattern) =>
  readdirSync(FOLDER)
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(new URL(name, FOLDER)));

/** Counts and lengths matter most, and a byte changed at random seldom makes one wild. */
const wildCounts = (files) =>
  fc.tuple(files, fc.nat(), fc.constantFrom(-1, -(2 ** 31), 2 ** 31 - 1, 2 ** 24, 0)).map(([sound, place, count]) => {
    const bytes = Buffer.from(sound);
    bytes.writeInt32LE(count, 4 * (place % Math.floor(bytes.length / 4)));
    return bytes;
  });

test.each([
  ['SPSS', /sav$/],
  ['Stata', /dta$/],
])('a damaged %s file gives a whole table or a plain problem', PATIENCE, (_, pattern) => {
  const files = fc.constantFrom(...filesLike(pattern));
  return holds(fc.oneof(damagedBytes(files), wildCounts(files)), { results: 300 }, async (bytes) => {
    const reading = await unlessRefused(() => read(bytes), BROKEN_UNQUOTED);
    if (reading) expectWhole(reading);
    return Boolean(reading);
  });
});
