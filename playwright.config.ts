import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/setup.ts',
  forbidOnly: true,
  timeout: 120_000,
  workers: 2,
  reporter: 'list',
  use: { viewport: { width: 1440, height: 900 }, serviceWorkers: 'block', screenshot: 'only-on-failure' },
});
