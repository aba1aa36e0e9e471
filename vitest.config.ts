import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const ALL = ['{shared,server,web,scripts,e2e}/**/*.test.ts'];

/** These start other programs or run an old release. Name any other slow file `*.slow.test.ts`. */
const SLOW = [
  '{server/hosting,server/cli,e2e/releases,e2e/support}/**/*.test.ts',
  'scripts/*.test.ts',
  '{shared,server,web,e2e}/**/*.slow.test.ts',
];

const COMMON = {
  // Importing the server again for each file would take as long as the tests do.
  isolate: false,
  // Generous, so that a busy machine fails no test. Speed is for benchmarks.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};

export default defineConfig({
  test: {
    globalSetup: 'server/testing/postgres.ts',
    // More than two cores' worth, since many tests wait for a timer or another program.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      { test: { ...COMMON, name: 'slow', include: SLOW } },
      {
        test: {
          ...COMMON,
          name: 'quick',
          include: ALL,
          exclude: SLOW,
          setupFiles: 'server/testing/known-time.ts',
        },
      },
    ],
  },
});
