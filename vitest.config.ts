import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defineConfig } from 'vitest/config';
import { QUICK_START, SHORT_LIVED } from './tests/support/cli.ts';

const root = import.meta.dirname;

/** Vitest does not compile the script of a worker thread. The built script opens a database in half the time that tsx needs. */
const builtWorkers = {
  name: 'built-workers',
  enforce: 'pre' as const,
  transform(code: string, file: string) {
    if (!/-worker\$\{extname\(import\.meta\.url\)\}/.test(code)) return undefined;
    const built = pathToFileURL(join(root, 'dist', file.slice(`${root}/src`.length).replace(/\.ts$/, '.js')));
    return { code: code.replaceAll('import.meta.url', JSON.stringify(built)), map: null };
  },
};

const project = (database: 'embedded' | 'postgres', include: string[], flags: string[] = []) => ({
  plugins: [builtWorkers],
  test: {
    name: database,
    root,
    include,
    globalSetup: `tests/support/${database === 'postgres' ? 'setup-postgres' : 'setup-embedded-variants'}.ts`,
    alias: { '@node-rs/argon2': join(root, 'tests/support/cheap-crypto.ts') },
    execArgv: [SHORT_LIVED, ...flags],
    // The files that one worker runs share their modules, and so they can share a server.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 20 } },
  },
});

// `--mode services` runs the server's tests again on PostgreSQL, with the tests that need other programs.
// The tests in `tests/services/slow` run on both databases.
export default defineConfig(({ mode }) =>
  mode === 'services'
    ? {
        test: {
          maxWorkers: 2,
          projects: [
            project('postgres', ['tests/server/**/*.test.ts', 'tests/services/**/*.test.ts']),
            project('embedded', ['tests/services/slow/*.test.ts']),
          ],
        },
      }
    : project('embedded', ['src/**/*.test.ts', 'tests/server/**/*.test.ts', 'tests/process/**/*.test.ts'], QUICK_START),
);
