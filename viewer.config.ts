import { createHash } from 'node:crypto';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { trimLibraries } from './build/trim.ts';

/** Packs the script and styles that every report carries into one file, for the page and the command line to read. */
const pack: Plugin = {
  name: 'pack-viewer',
  enforce: 'post',
  generateBundle(_, bundle) {
    const parts = { script: '', styles: '' };
    for (const [name, file] of Object.entries(bundle)) {
      // Inside a script element, either of these would change where the element ends.
      if (file.type === 'chunk') parts.script = file.code.replace(/<(?=!--|\/script)/gi, '\\x3C');
      else if (name.endsWith('.css')) parts.styles = String(file.source);
      delete bundle[name];
    }
    const hash = createHash('sha256').update(parts.script).digest('base64');
    this.emitFile({ type: 'asset', fileName: 'viewer.json', source: JSON.stringify({ ...parts, hash }) });
  },
};

export default defineConfig({
  publicDir: false,
  plugins: [react(), trimLibraries(), pack],
  define: { global: 'globalThis', 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'dist/viewer',
    reportCompressedSize: false,
    lib: { entry: 'src/ui/viewer/main.tsx', formats: ['iife'], name: 'viewer' },
  },
});
