import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig, mergeConfig, type Plugin, type UserConfig } from 'vite';
import { licenceNotices } from './packaging/notices.ts';
import { offlineCopy } from './packaging/offline.ts';
import { contentSecurityPolicy } from './packaging/policy.ts';

const site: UserConfig = {
  // Relative addresses let `dist/` work under any sub-path.
  base: './',
  plugins: [contentSecurityPolicy, offlineCopy()],
  // The default worker format cannot split WebLLM into a chunk that loads on demand.
  worker: { format: 'es' },
  build: {
    // For older browsers `light-dark()` would become a media query, which the theme switch cannot override.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // WebLLM's chunk is about 6 MB.
    chunkSizeWarningLimit: 7000,
    // The page shares the back ends and tasks with the worker, but opens no model and probes no answer.
    rolldownOptions: { external: ['@mlc-ai/web-llm', 'refa'] },
  },
  // Vite would otherwise find these only when the worker first runs, and reload the page mid-search.
  optimizeDeps: { entries: ['index.html', 'workers/*.worker.{ts,js}', 'src/tasks/*/*.worker.js'] },
  server: { watch: { ignored: ['**/.cache/**'] } },
};

/**
 * Leaves a runner's `new Worker(new URL('./sandbox.worker.js', import.meta.url))` in the library as it stands, which both
 * Node and the user's bundler can follow. Vite would otherwise bundle the worker for browsers only.
 */
const keepWorkerAddress: Plugin = {
  name: 'keep-worker-address',
  enforce: 'pre',
  transform(code, id) {
    // Pyodide is the user's to install, and so is not taken into the library either.
    if (code.includes("new URL('pyodide/"))
      return code.replace(/(new URL\('pyodide\/.*)import\.meta\.url/g, '$1IMPORT_META_URL');
    if (id.includes('/node_modules/') || !(id + code).includes('.worker.js')) return undefined;
    return code.replaceAll('../../workers/', './').replaceAll('import.meta.url', 'IMPORT_META_URL');
  },
  renderChunk: (code) => code.replaceAll('IMPORT_META_URL', 'import.meta.url'),
};

/** A task may bring a runner of its own. */
const runners = readdirSync(new URL('src/tasks', import.meta.url), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.js'))
  .map((file) => `src/tasks/${file}`)
  .concat('workers/sandbox.worker.js')
  .map((file): [string, string] => [basename(file, '.js'), file]);

const library: UserConfig = {
  publicDir: false,
  plugins: [keepWorkerAddress],
  build: {
    outDir: 'lib',
    minify: false,
    lib: {
      entry: { index: 'src/index.ts', cli: 'src/cli/main.ts', ...Object.fromEntries(runners) },
      formats: ['es'],
    },
    rolldownOptions: { external: /^(?![./\0]|[A-Za-z]:|src\/|workers\/)/ },
  },
};

export default defineConfig(({ mode }) =>
  mode === 'library' ? library : mergeConfig(site, licenceNotices()),
);
