import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/launch-options.ts';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './server/testing/postgres.ts',
  fullyParallel: true,
  forbidOnly: true,
  // One more than two cores, since a test mostly waits for a server or a timer.
  workers: 3,
  reporter: 'list',
  // Generous, so that a busy machine fails no test. Speed is for benchmarks.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions,
    actionTimeout: 30_000,
    locale: 'en-GB',
    trace: { mode: 'retain-on-failure', screenshots: false },
    screenshot: 'only-on-failure',
  },
});
