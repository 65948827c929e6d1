import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;

/** Without carriage returns, which a page would drop from a script, so that its hash no longer matched. */
function noticeOf(folder: string) {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const file = readdirSync(folder).find((each) => /^(licen[cs]e|copying)/i.test(each));
  return { title: `${name} ${version} (${license})`, text: file ? read(file).trim().replaceAll('\r', '') : '' };
}

/** Packages with the same words stand together, as a hundred of them have one long licence. */
function pageOf(folders: Iterable<string>): string {
  const titles = new Map<string, string[]>();
  for (const { title, text } of [...folders].sort().map(noticeOf))
    titles.set(text, [...(titles.get(text) ?? []), title]);
  const sections = [...titles].map(([text, list]) => `${list.map((title) => `## ${title}`).join('\n')}\n\n${text}\n`);
  return ['# Licences of the packages in Assay\n', ...sections].join('\n');
}

/** Writes `licenses.md`. Vite's own list leaves out what only a worker uses, so `inWorker` adds to this one. */
export function licences(): { inPage: Plugin; inWorker: Plugin } {
  const folders = new Set<string>();
  const inWorker = {
    name: 'licences',
    renderChunk(_: string, { moduleIds }: { moduleIds: string[] }) {
      for (const id of moduleIds) {
        const folder = PACKAGE_FOLDER.exec(id)?.[0];
        if (folder) folders.add(folder);
      }
    },
  };
  const inPage: Plugin = {
    ...inWorker,
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'licenses.md', source: pageOf(folders) });
    },
  };
  return { inPage, inWorker };
}
