// Vite's own `build.license` leaves out what only workers use, which here is WebLLM and QuickJS.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type { Plugin, UserConfig } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
/** Workbox bundles the service worker by itself, out of any plugin's sight. */
const IN_SERVICE_WORKER = ['core', 'precaching', 'routing', 'strategies'].map((part) =>
  dirname(createRequire(import.meta.url).resolve(`workbox-${part}/package.json`)),
);

function noticeFor(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

/** Writes `licences.txt`: the page's own licence, and those of every package in it or in its workers, and of its model. */
export function licenceNotices(): UserConfig {
  const folders = new Set<string>();
  const collect = (): Plugin => ({
    name: 'collect-bundled-packages',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
        if (folder) folders.add(folder);
      }
    },
  });
  const write: Plugin = {
    name: 'write-licence-notices',
    generateBundle() {
      const { root } = this.environment.config;
      const notices = ['.', ...[...folders].sort(), ...IN_SERVICE_WORKER].map((folder) =>
        noticeFor(resolve(root, folder)),
      );
      // A task or a back end may ship files that others made.
      for (const file of readdirSync(resolve(root, 'src'), { recursive: true, encoding: 'utf8' }))
        if (file.endsWith('NOTICE')) notices.push(readFileSync(resolve(root, 'src', file), 'utf8').trim());
      const source = `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
    },
  };
  return { plugins: [collect(), write], worker: { plugins: () => [collect()] } };
}
