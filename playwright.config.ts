import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/launch-options.ts';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './server/testing/postgres.ts',
  fullyParallel: true,
  forbidOnly: true,
  // More than the cores, since a journey often waits for a timer or a poll.
  workers: 3,
  reporter: 'list',
  // Generous, so that a busy machine fails no test. Speed is for benchmarks.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions,
    actionTimeout: 30_000,
    locale: 'en-GB',
    screenshot: 'only-on-failure',
  },
});
