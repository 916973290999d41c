import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Test files share the modules that a worker has loaded, except those that replace a module or a global. */
const ISOLATED = ['src', 'workers']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`))
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.test.ts'))
  .filter((path) => /vi\.(mock|stubGlobal)\(|fake-indexeddb/.test(readFileSync(path, 'utf8')));

export default defineConfig({
  test: {
    // Browser tests spend much of their time waiting.
    maxWorkers: Math.min(4, availableParallelism() + 1),
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{src,bench,workers}/**/*.test.ts', 'tests/*.test.ts'],
          exclude: ISOLATED,
          isolate: false,
          testTimeout: 60_000,
        },
      },
      { test: { name: 'isolated', include: ISOLATED, testTimeout: 60_000 } },
      {
        test: {
          name: 'browser',
          include: ['tests/browser/*.test.ts'],
          globalSetup: 'tests/support/find-chromium.ts',
          isolate: false,
          testTimeout: 300_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
