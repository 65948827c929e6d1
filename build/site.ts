import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';
import { SITE_POLICY } from './policy.ts';

const SERVICE_WORKER = 'src/ui/offline/service-worker.js';

/** Adds the policy, the manifest and the service worker. The development server goes without all three. */
export const offlineSite: Plugin = {
  name: 'offline-site',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: SITE_POLICY }, injectTo: 'head-prepend' },
    { tag: 'link', attrs: { rel: 'manifest', href: './manifest.webmanifest' }, injectTo: 'head' },
    { tag: 'link', attrs: { rel: 'apple-touch-icon', href: './icon-filled.png' }, injectTo: 'head' },
  ],
  writeBundle({ dir }, bundle) {
    const files = readdirSync(dir!, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(dir!, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort();
    const hash = createHash('sha256');
    for (const file of files) hash.update(file).update(readFileSync(join(dir!, file)));
    const release = {
      version: hash.digest('hex').slice(0, 16),
      files: files.map((file) => (file === 'index.html' ? './' : file)),
      entry: Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry)!.fileName,
      policy: SITE_POLICY,
    };
    const source = `const RELEASE = ${JSON.stringify(release)};\n${readFileSync(SERVICE_WORKER, 'utf8')}`;
    writeFileSync(join(dir!, 'service-worker.js'), source);
  },
};
