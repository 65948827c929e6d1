import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { licences } from './build/licences.ts';
import { singleFile } from './build/single-file.ts';
import { offlineSite } from './build/site.ts';
import { trimLibraries } from './build/trim.ts';

// The bundler would turn top-level `const` into `var`. Engines then stop treating it as constant, which slows hot loops.
const output = { topLevelVar: false };

const { inPage, inWorker } = licences();

/** `npm run test:quick` skips the tests that need the built command or R, and those that take more than about two seconds. */
const SLOW_TESTS = [
  'test/{cli,fuzz,invariants,limits,studies}/**',
  'test/clusters/{analyses,methods,trees}.test.ts',
  'test/docs/{examples,new-learner}.test.ts',
  'test/engine/waiting.test.ts',
  'test/export/{r-*,sql*}.test.ts',
  'test/learners/{boosting,contract,ensembles,forest,root-histogram}.test.ts',
  'test/maps/{analyses,invariants}.test.ts',
  'test/network/gradients.test.ts',
  'test/predict/{labels,predict}.test.ts',
  'test/present/explained.test.ts',
  'test/read/{blocks,conventions}.test.ts',
  'test/recipe/retyping.test.ts',
  'test/regression/{against-r,awkward,present,properties}.test.ts',
  'test/trees/{quest,rules}.test.ts',
  'test/validation/{contest,leaks,safe-defaults,tune}.test.ts',
  'test/watch/{points,same}.test.ts',
];

const site: ViteUserConfig = {
  base: './',
  plugins: [react(), trimLibraries(), inPage, offlineSite],
  define: { global: 'globalThis' },
  worker: { format: 'es', plugins: () => [trimLibraries(), inWorker], rolldownOptions: { output } },
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 2000 },
  test: {
    testTimeout: 180_000,
    hookTimeout: 60_000,
    restoreMocks: true,
    maxWorkers: '100%',
    // Loading the engine again for each file would take longer than the tests. Those of the page mock modules.
    projects: [
      {
        extends: true,
        test: {
          name: 'engine',
          include: ['test/**/*.test.ts'],
          exclude: ['test/ui/**', ...(process.env.npm_lifecycle_event === 'test:quick' ? SLOW_TESTS : [])],
          isolate: false,
          globalSetup: 'test/support/scratch.js',
        },
      },
      { extends: true, test: { name: 'page', include: ['test/ui/*.test.ts'] } },
    ],
  },
};

const single: ViteUserConfig = {
  plugins: [react(), trimLibraries(), inPage, singleFile],
  define: site.define,
  worker: { ...site.worker, format: 'iife' },
  build: {
    ...site.build,
    outDir: 'dist',
    emptyOutDir: false,
    copyPublicDir: false,
    assetsInlineLimit: Infinity,
    chunkSizeWarningLimit: Infinity,
    cssCodeSplit: false,
    modulePreload: false,
    rolldownOptions: { output: { codeSplitting: false } },
  },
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

export default defineConfig(({ isSsrBuild, mode }) => ({
  assetsInclude: ['**/*.wasm'],
  ...(isSsrBuild ? commandLine : mode === 'single' ? single : site),
}));
