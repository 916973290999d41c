import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { SOFTWARE_GPU } from './chromium.ts';
import { modelAt, mountModel } from './mount.ts';
import { serveToChromium } from './served.ts';

const REAL_GPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--ignore-gpu-blocklist'];

export interface BrowserModule {
  /** The served model, as `webllmModel` takes it. */
  source: { model: string; library: string };
  /** Calls an export. Its arguments and result must be plain data. */
  call(name: string, ...values: unknown[]): Promise<unknown>;
  close(): Promise<void>;
}

/** Builds a module and loads it in headless Chromium, with a model's folder served beside it. */
export async function openInBrowser(
  entry: string,
  { folder = 'tests/fixtures/rig', realGpu = false } = {},
): Promise<BrowserModule> {
  const outDir = mkdtempSync(join(tmpdir(), 'branchwork-'));
  const lib = { entry, formats: ['es' as const], fileName: 'entry' };
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    worker: { format: 'es' },
    build: { outDir, minify: false, lib },
  });
  const code = sirv(outDir);
  const respond = mountModel(folder, (request, response) => {
    if (request.url === '/') response.writeHead(200, { 'content-type': 'text/html' }).end();
    else code(request, response);
  });
  const { origin, browser, close } = await serveToChromium(respond, realGpu ? REAL_GPU : SOFTWARE_GPU);
  const page = await browser.newPage();
  await page.goto(origin);
  return {
    source: modelAt(origin),
    // As text, because test runners rewrite `import()` in a function.
    call: (name, ...values) =>
      page.evaluate(`import('/entry.js').then((module) => module.${name}(...${JSON.stringify(values)}))`),
    async close() {
      await close();
      rmSync(outDir, { recursive: true });
    },
  };
}
