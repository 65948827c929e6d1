import { defineConfig } from 'vitest/config';

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: { include: ['test/peers/sql.peer.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
