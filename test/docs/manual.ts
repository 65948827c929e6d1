import { readdirSync, readFileSync } from 'node:fs';

const FENCE = /^ *```(\w*) *(.*)\n([^]*?)^ *```$/gm;

const paths = readdirSync('docs', { recursive: true, encoding: 'utf8' }).flatMap((name) =>
  name.endsWith('.md') ? `docs/${name}` : [],
);

/** Each page's fenced blocks, and the prose around them. */
export const PAGES = ['README.md', ...paths.sort()].map((path) => {
  const text = readFileSync(path, 'utf8');
  const blocks = [...text.matchAll(FENCE)].map(([, language, file, code]) => ({ page: path, language, file, code }));
  return { path, blocks, prose: text.replace(FENCE, '') };
});

export const BLOCKS = PAGES.flatMap(({ blocks }) => blocks);

/** The code in the cells of the table under a heading, row by row. */
export function tableUnder(path, heading) {
  const [, section] = PAGES.find((page) => page.path === path).prose.split(`# ${heading}\n`);
  const rows = /(^\|.*\n)+/m.exec(section)[0].trim().split('\n').slice(2);
  return rows.map((row) => {
    const [first, second] = row.split(/(?<!\\)\|/).slice(1);
    const examples = [...first.matchAll(/`` (.+?) ``|`(.+?)`/g)].map(([, long, short]) => long ?? short);
    return { examples, meaning: second.trim() };
  });
}
