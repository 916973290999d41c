import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** Writes the manifest, and a service worker that keeps every file of the site. */
export const offlineCopy = (): Plugin[] =>
  VitePWA({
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
  });
