import { defineConfig, type UserConfig } from 'vite';

const site: UserConfig = {
  // Relative addresses let `dist/` work under any sub-path.
  base: './',
  // The default worker format cannot split WebLLM into a chunk that loads on demand.
  worker: { format: 'es' },
  // WebLLM's chunk is about 6 MB, and only those who pick a model fetch it.
  build: { chunkSizeWarningLimit: 7000 },
  // Vite would otherwise find these only when the worker first runs, and reload the page mid-search.
  optimizeDeps: { entries: ['index.html', 'workers/*.worker.{ts,js}'] },
  server: { watch: { ignored: ['**/.cache/**'] } },
};

const library: UserConfig = {
  publicDir: false,
  build: {
    outDir: 'lib',
    minify: false,
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: /^(?![./\0]|[A-Za-z]:|src\/)/ },
  },
};

export default defineConfig(({ mode }) => (mode === 'library' ? library : site));
