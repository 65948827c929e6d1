import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/setup.ts',
  forbidOnly: true,
  timeout: 120_000,
  workers: 2,
  // A test that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  use: { viewport: { width: 1440, height: 900 }, serviceWorkers: 'block', screenshot: 'only-on-failure' },
});
