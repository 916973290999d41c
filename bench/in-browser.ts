import { mkdtempSync, rmSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { SOFTWARE_GPU } from './chromium.ts';
import { serveToChromium } from './served.ts';

const RIG = '/rig/resolve/main';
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
  const [code, model] = [sirv(outDir), sirv(folder)];
  const respond: RequestListener = (request, response) => {
    const { url = '' } = request;
    if (url === '/') return void response.writeHead(200, { 'content-type': 'text/html' }).end();
    if (!url.startsWith(RIG)) return code(request, response);
    model(Object.assign(request, { url: url.slice(RIG.length) }), response);
  };
  const { origin, browser, close } = await serveToChromium(respond, realGpu ? REAL_GPU : SOFTWARE_GPU);
  const page = await browser.newPage();
  await page.goto(origin);
  return {
    source: { model: `${origin}/rig`, library: `${origin}${RIG}/model.wasm` },
    // As text, because test runners rewrite `import()` in a function.
    call: (name, ...values) =>
      page.evaluate(`import('/entry.js').then((module) => module.${name}(...${JSON.stringify(values)}))`),
    async close() {
      await close();
      rmSync(outDir, { recursive: true });
    },
  };
}
