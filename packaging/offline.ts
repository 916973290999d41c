import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The built files of each runtime that only one task needs. */
const RUNTIMES = [
  /\/(?:pyodide|python_stdlib|python\.worker)[^/]*$|\.py$/,
  /\/(?:sql-wasm|sql\.worker)[^/]*$/,
];

/** It is filled during the build. The name has a hash, because a service worker's imports may come from the HTTP cache. */
const importScripts: string[] = [];

const runtimesScript: Plugin = {
  name: 'runtimes-script',
  generateBundle: {
    // Workers' files join the bundle late.
    order: 'post',
    handler(_options, bundle) {
      const runtimes = RUNTIMES.map((pattern) => ({
        pattern: pattern.source,
        files: Object.keys(bundle).filter((file) => pattern.test(file)),
      }));
      const script = readFileSync(new URL('runtimes.js', import.meta.url), 'utf8');
      const source = `{\nconst RUNTIMES = ${JSON.stringify(runtimes)};\n${script}}\n`;
      const fileName = `assets/runtimes-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`;
      this.emitFile({ type: 'asset', fileName, source });
      importScripts.push(fileName);
    },
  },
};

/** Writes the manifest, and a service worker that keeps every file of the site but the runtimes that were never used. */
export const offlineCopy = (): Plugin[] => [
  runtimesScript,
  ...VitePWA({
    // src/ui/offline/ registers the service worker, and decides when an update takes over.
    injectRegister: false,
    registerType: 'prompt',
    manifest: {
      name: 'Branchwork',
      short_name: 'Branchwork',
      description:
        'A small language model in your browser searches for answers that it would miss in one try.',
      theme_color: '#1f5fa8',
      background_color: '#f6f5f1',
      icons: [192, 512].map((size) => ({
        src: `icon-${size}.png`,
        sizes: `${size}x${size}`,
        type: 'image/png',
      })),
    },
    workbox: {
      cacheId: 'branchwork',
      globPatterns: ['**/*.{html,js,css,wasm,bin,json,svg,txt}'],
      manifestTransforms: [
        (entries) => ({
          manifest: entries.filter(({ url }) => !RUNTIMES.some((pattern) => pattern.test(url))),
        }),
      ],
      importScripts,
      // WebLLM's chunk is saved too: after an update, a cached model would be of no use offline without it.
      maximumFileSizeToCacheInBytes: 10e6,
      // The first visit's tab then works offline without a reload.
      clientsClaim: true,
      // That is for older Workboxes' caches, and would take those of every other app below this address too.
      cleanupOutdatedCaches: false,
      inlineWorkboxRuntime: true,
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
    },
  }),
];
