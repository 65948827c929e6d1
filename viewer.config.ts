import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type Rolldown } from 'vite';
import { inlined } from './build/inline.ts';
import { licences } from './build/licences.ts';
import { trimLibraries } from './build/trim.ts';

/** Packs the script, with its licences, and the styles that every report carries into one file, for the page and the command line to read. */
const pack: Plugin = {
  name: 'pack-viewer',
  enforce: 'post',
  generateBundle(_, bundle) {
    const parts = {};
    const notices = String((bundle['licenses.md'] as Rolldown.OutputAsset).source).replaceAll('*/', '* /');
    for (const [name, file] of Object.entries(bundle)) {
      if (file.type === 'chunk') Object.assign(parts, inlined(`${file.code}\n/*\n${notices}*/`));
      else if (name.endsWith('.css')) Object.assign(parts, { styles: String(file.source) });
      delete bundle[name];
    }
    this.emitFile({ type: 'asset', fileName: 'viewer.json', source: JSON.stringify(parts) });
  },
};

export default defineConfig({
  publicDir: false,
  plugins: [react(), trimLibraries(), licences().inPage, pack],
  define: { global: 'globalThis', 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'dist/viewer',
    reportCompressedSize: false,
    lib: { entry: 'src/ui/viewer/main.tsx', formats: ['iife'], name: 'viewer' },
  },
});
