import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { expect, test } from 'vitest';
import { anchorOf } from '../../build/manual/markdown';
import { PAGES } from './manual';

const linksOf = ({ path, prose }) =>
  [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    file: file ? join(dirname(path), file) : path,
    anchor,
  }));

const anchorsOf = (file) =>
  [...PAGES.find(({ path }) => path === file).prose.matchAll(/^#+ (.+)/gm)].map(([, heading]) => anchorOf(heading));

test.each(PAGES)('the links of $path lead somewhere', (page) => {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test('every page is in the index, or in that of the methods', () => {
  const indexes = PAGES.filter(({ path }) => path.endsWith('README.md'));
  const listed = new Set(['README.md', ...indexes.flatMap(linksOf).map(({ file }) => file)]);
  expect(PAGES.map(({ path }) => path).filter((path) => !listed.has(path))).toEqual([]);
});
