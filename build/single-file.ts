import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { inlined } from './inline.ts';
import { singleFilePolicy } from './policy.ts';

/** A text file inside the page, where `fileUrl` finds it. */
const carried = (name: string, text: string) =>
  `<script type="application/json" id="/${name}">${JSON.stringify(text).replaceAll('<', '\\u003c')}</script>`;

/** Lets the worker read its own text, to start the pool from it. */
const selfAware = (script: string) => `(function wholeScript() {${script}\n})()`;

const publicText = (name: string) => readFileSync(`public/${name}`, 'utf8');

/** Folds all that the build made, and the samples, into `assay.html`. */
export const singleFile: Plugin = {
  name: 'single-file',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      function take(name: string): string {
        const file = bundle[name];
        delete bundle[name];
        return file.type === 'chunk' ? file.code : Buffer.from(file.source).toString();
      }
      const page = take('index.html');
      const [scriptTag, scriptName] = /<script type="module"[^>]* src="\/(.+?)"><\/script>/.exec(page)!;
      const [styleTag, styleName] = /<link rel="stylesheet"[^>]* href="\/(.+?)">/.exec(page)!;
      const { script, hash } = inlined(take(scriptName));
      const style = take(styleName);
      const policy = singleFilePolicy(hash);
      const samples = readdirSync('public/samples').map((name) => `samples/${name}`);
      const files = [
        ...Object.keys(bundle).map((name) => carried(name, name.endsWith('.js') ? selfAware(take(name)) : take(name))),
        ...['icon.svg', ...samples].map((name) => carried(name, publicText(name))),
      ];
      const source = page
        .replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`)
        .replace('/icon.svg', `data:image/svg+xml,${encodeURIComponent(publicText('icon.svg'))}`)
        .replace(scriptTag, '')
        .replace(styleTag, () => `<style>${style}</style>`)
        .replace('</body>', () => `${files.join('\n')}\n<script type="module">${script}</script></body>`);
      this.emitFile({ type: 'asset', fileName: 'assay.html', source });
    },
  },
};
