import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Test files share the modules that a worker has loaded, except those that replace a module or a global. */
const ISOLATED = ['src', 'workers']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`))
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.test.ts'))
  .filter((path) => /vi\.(mock|stubGlobal)\(|fake-indexeddb/.test(readFileSync(path, 'utf8')));

const shared = {
  isolate: false,
  testTimeout: 60_000,
  // Tests are too short to repay the compiler's work on inlining.
  execArgv: ['--no-turbo-inlining'],
};

export default defineConfig({
  test: {
    // Browser tests spend much of their time waiting.
    maxWorkers: Math.min(4, 2 * availableParallelism()),
    projects: [
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['{src,bench,workers}/**/*.test.ts', 'tests/*.test.ts'],
          exclude: ISOLATED,
        },
      },
      { test: { ...shared, name: 'isolated', include: ISOLATED, isolate: true } },
      {
        test: {
          ...shared,
          name: 'browser',
          include: ['tests/browser/*.test.ts'],
          globalSetup: 'tests/support/find-chromium.ts',
          testTimeout: 300_000,
          hookTimeout: 120_000,
          expect: { poll: { interval: 100, timeout: 30_000 } },
        },
      },
    ],
  },
});
