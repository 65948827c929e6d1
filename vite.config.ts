import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "object-src 'none'",
].join('; ');

/** Holds the built page to its own files. The development server needs inline scripts, so it goes without. */
const securityPolicy: Plugin = {
  name: 'security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
};

// The bundler would turn top-level `const` into `var`. Engines then stop treating it as constant, which slows hot loops.
const output = { topLevelVar: false };

const site: ViteUserConfig = {
  base: './',
  plugins: [react(), securityPolicy],
  define: { global: 'globalThis' },
  worker: { format: 'es', rolldownOptions: { output } },
  build: { outDir: 'dist/site', license: { fileName: 'licenses.md' }, chunkSizeWarningLimit: 2000 },
  test: { include: ['test/**/*.test.{ts,js}'], testTimeout: 60_000 },
};

// Everything is bundled, so that the installed command has no dependencies and starts quickly.
const commandLine: ViteUserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    license: { fileName: 'licenses.md' },
    rolldownOptions: { input: ['src/cli/assay.ts', 'src/cli/worker.ts'], output },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  assetsInclude: ['**/*.wasm'],
  ...(isSsrBuild ? commandLine : site),
}));
