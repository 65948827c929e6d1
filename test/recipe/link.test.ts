import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { LONGEST_LINK, mayBeHeavy, MOST_UNPACKED, packLink, unpackLink } from '../../src/recipe/link';
import { loadRecipe } from '../../src/recipe/load';

const recipeWith = (parts = {}) => loadRecipe(JSON.stringify({ format: 1, data: { file: 'a.csv' }, ...parts }), 'test');
const recipe = recipeWith({ analyses: [{ id: 'd', kind: 'distribution', column: 'x' }] });
const HEAD = '{"hasData":true}\n';

/** A link round any contents, as another program might write it. */
function linkOf(contents, version = 1) {
  const body = gzipSync(contents).toString('base64url');
  return `${version}.${body.length}.${body}`;
}
async function contentsOf({ files, ...link }) {
  const contents = [];
  for (const [name, { sample, data }] of files)
    contents.push([name, sample, data && Buffer.from(await data.arrayBuffer())]);
  return { ...link, contents };
}
const carrying = (data) => new Map([['a.csv', { data }]]);
const withFiles = (names, parts = {}) =>
  recipeWith({ ...parts, tables: Object.fromEntries(names.map((file, at) => [`t${at}`, { data: { file } }])) });
const outcomeOf = (text) => unpackLink(text).then(contentsOf, (error) => error.name);

test('any words and any bytes come back as they went', async () => {
  const words = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', '<b>', 'a\nb', '\ud800'));
  const file = fc.record({
    sample: fc.option(fc.integer(), { nil: undefined }),
    data: fc.option(
      fc.uint8Array({ maxLength: 5000, size: 'max' }).map((bytes) => new Blob([bytes])),
      { nil: undefined },
    ),
  });
  const others = fc.uniqueArray(fc.tuple(words.filter(Boolean), file), { maxLength: 2, selector: ([name]) => name });
  const links = fc
    .tuple(words, fc.option(words, { nil: undefined }), file, others)
    .map(([remarks, at, first, rest]) => ({
      recipe: withFiles(
        rest.map(([name]) => name),
        { remarks },
      ),
      at,
      files: new Map([['a.csv', first], ...rest]),
    }));
  const property = fc.asyncProperty(links, async (link) => {
    const text = await packLink(link);
    expect(text).toMatch(link.files.size === 1 ? /^1\.\d+\.[\w-]+$/ : /^2\.\d+\.[\w-]+$/);
    expect(await outcomeOf(text)).toEqual(await contentsOf(link));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a link cut off anywhere says so, and what follows a whole one does no harm', async () => {
  const text = await packLink({ recipe });
  for (let end = 0; end < text.length; end++) await expect(unpackLink(text.slice(0, end))).rejects.toThrow(/cut off/);
  await expect(unpackLink(text.slice(0, -40))).rejects.toThrow('its last 40 characters are missing');
  expect((await unpackLink(`${text}).`)).recipe).toEqual(recipe);
});

test('a link with any edit is refused, or else unharmed', async () => {
  const text = await packLink({ recipe, at: 'd', files: carrying(new Blob(['x\n1\n2\n'])) });
  const whole = await outcomeOf(text);
  const put = fc.oneof(fc.stringMatching(/^[\w-]{0,3}$/), fc.string({ unit: 'binary', maxLength: 3 }));
  const property = fc.asyncProperty(fc.nat(text.length), fc.nat(3), put, async (at, cut, added) => {
    expect([whole, 'Problem']).toContainEqual(await outcomeOf(text.slice(0, at) + added + text.slice(at + cut)));
  });
  await fc.assert(property, { seed: 2, numRuns: 250 });
});

test('any other text, and any other contents of a sound gzip, get a Problem', async () => {
  const lines = fc.tuple(fc.oneof(fc.json(), fc.constant(HEAD.trim())), fc.json());
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string().map((body) => `1.${body.length}.${body}`),
    fc.uint8Array().map((bytes) => linkOf(bytes)),
    lines.map((both) => linkOf(`${both.join('\n')}\n`)),
  );
  const property = fc.asyncProperty(texts, async (text) => {
    expect(await outcomeOf(text)).toBe('Problem');
  });
  await fc.assert(property, { seed: 3, numRuns: 150 });
});

test('a link whose list of files does not fit its recipe or its bytes is damaged', async () => {
  const listing = (...files) => linkOf(`${JSON.stringify({ files })}\n${JSON.stringify(withFiles(['b.csv']))}\nabc`, 2);
  expect(await (await unpackLink(listing({ file: 'b.csv', size: 3 }))).files.get('b.csv').data.text()).toBe('abc');
  for (const file of [
    { file: 'c.csv', size: 3 },
    { file: 'b.csv', size: 4 },
    { file: 'b.csv', size: -1 },
  ])
    await expect(unpackLink(listing(file))).rejects.toThrow('damaged');
});

test('a newer link, or a newer recipe in a link, asks for a newer Assay', async () => {
  await expect(unpackLink('3.whatever')).rejects.toThrow(/version 3.*newer Assay/);
  await expect(unpackLink(linkOf(`${HEAD}{"format":2}\n`))).rejects.toThrow(/format 2.*newer Assay/);
});

test('what is past a limit is neither written nor read', async () => {
  const lines = `${HEAD}${JSON.stringify(recipe)}\n`;
  const room = MOST_UNPACKED - lines.length;
  const filled = (size) => new Blob(['1'.repeat(size)]);
  expect(
    (await unpackLink(await packLink({ recipe, files: carrying(filled(room)) }))).files.get('a.csv').data.size,
  ).toBe(room);
  await expect(packLink({ recipe, files: carrying(filled(room + 1)) })).rejects.toThrow(
    /more than 2 MB.*Leave the data out/,
  );
  await expect(unpackLink(linkOf(lines + '1'.repeat(room + 1)))).rejects.toThrow('unpacks to more than 2 MB');

  const incompressible = new Blob([createHash('shake256', { outputLength: LONGEST_LINK }).digest()]);
  await expect(packLink({ recipe, files: carrying(incompressible) })).rejects.toThrow('the limit is 250,000');
  await expect(unpackLink(`1.${LONGEST_LINK + 1}.A`)).rejects.toThrow('the limit is 250,000');
});

test('inflating stops at the limit, with most of a huge link unread', async () => {
  const text = linkOf(Buffer.alloc(20 * MOST_UNPACKED));
  const read = vi.spyOn(ReadableStreamDefaultReader.prototype, 'read');
  await expect(unpackLink(text)).rejects.toThrow('unpacks to more than 2 MB');
  const inflated = read.mock.settledResults.reduce((sum, { value }) => sum + (value?.value?.length ?? 0), 0);
  read.mockRestore();
  expect(inflated).toBeGreaterThan(MOST_UNPACKED);
  expect(inflated).toBeLessThan(2 * MOST_UNPACKED);
});

test('work that has no estimate counts as heavy, wherever in the recipe it is', () => {
  const attach = { kind: 'attach', analysis: 'd' };
  const many = Array.from({ length: 31 }, () => ({ kind: 'deduplicate' }));
  const multiplying = { kind: 'join', table: 'other', on: ['x'], many: true };
  const own = (steps) => ({ analyses: [{ id: 'p', kind: 'profile', steps }] });
  expect(mayBeHeavy({ recipe })).toBe(false);
  expect(mayBeHeavy({ recipe, files: carrying(new Blob(['x'])) })).toBe(true);
  for (const parts of [{ steps: [attach] }, { steps: many }, own([attach]), own(many), own([multiplying])])
    expect(mayBeHeavy({ recipe: recipeWith(parts) })).toBe(true);
});
