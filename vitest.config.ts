import { defineConfig } from 'vitest/config';
import { SHORT_LIVED } from './tests/support/cli.ts';

// `--mode services` runs the server's tests again on PostgreSQL, with the tests that need other programs.
export default defineConfig(({ mode }) => ({
  test: {
    root: import.meta.dirname,
    include:
      mode === 'services'
        ? ['tests/server/**/*.test.ts', 'tests/services/**/*.test.ts']
        : ['src/**/*.test.ts', 'tests/server/**/*.test.ts', 'tests/process/**/*.test.ts'],
    globalSetup: mode === 'services' ? 'tests/support/setup-postgres.ts' : 'tests/support/setup-embedded.ts',
    execArgv: [
      // Worker threads load their own scripts, past Vitest.
      ...['--import', new URL('scripts/register-tsx.mjs', import.meta.url).href],
      SHORT_LIVED,
    ],
    // Each file has its own server and database. Loading the modules again for each would take a tenth of the run.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
}));
