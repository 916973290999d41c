import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { SOFTWARE_GPU } from '../../bench/chromium.ts';
import { listen } from './http.ts';

const BASE = '/some/sub/path';
const RIG = '/rig/resolve/main';
/** This list replaces Playwright's own. */
const UNWANTED_FEATURES = [
  // The address bar's pages would take a third of the time of each visit.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // Chromium's own requests would look like the page's.
  ...['AutofillServerCommunication', 'OptimizationHints', 'PreconnectToSearch', 'NetworkTimeServiceQuerying'],
  ...['PaintHolding', 'HttpsUpgrades', 'MediaRouter', 'LensOverlay', 'AimEnabled'],
];

/**
 * For the tests of one file: the built page under a sub-path, the rig's model beside it, and a
 * browser. An uncaught error in the page fails the test.
 */
export function useSite({ webgpu, dist = 'dist' }) {
  const pageErrors = [];
  let server, browser;
  const site = {
    requested: [],
    /** Return true to take over a request. */
    intercept: () => false,
    /** A first visit. Unless `untouched`, the form starts on chain arithmetic, whose simulated model is instant. */
    async visit({ at = '#/solve', untouched = false, ...options } = {}) {
      const form = JSON.stringify({ task: 'arithmetic', model: { choice: 'simulated' } });
      const origins = untouched
        ? []
        : [{ origin: server.origin, localStorage: [{ name: 'branchwork:form', value: form }] }];
      const context = await browser.newContext({
        viewport: { width: 1280, height: 900 },
        serviceWorkers: 'block',
        storageState: { cookies: [], origins },
        ...options,
      });
      context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 120_000));
      const page = await context.newPage();
      page.on('pageerror', (error) => pageErrors.push(error.message));
      await page.goto(`${server.origin}${BASE}/${at}`);
      return page;
    },
  };

  beforeAll(async () => {
    const folders = { [BASE]: sirv(dist), [RIG]: sirv('tests/fixtures/rig') };
    server = await listen((request, response) => {
      site.requested.push(request.url);
      if (site.intercept(request, response)) return;
      const mount = Object.keys(folders).find((path) => request.url.startsWith(path));
      if (!mount) return response.writeHead(404).end();
      request.url = request.url.slice(mount.length);
      folders[mount](request, response);
    });
    site.stop = server.close;
    site.origin = server.origin;
    site.rig = { weights: `${server.origin}/rig`, library: `${server.origin}${RIG}/model.wasm` };
    site.rigChoice = {
      Model: 'My own, from a URL',
      'Weights address': site.rig.weights,
      'Library address': site.rig.library,
      'Counted in': 'steps',
    };
    browser = await chromium.launch({
      executablePath: inject('chromium'),
      args: [
        `--disable-features=${UNWANTED_FEATURES.join()}`,
        ...(webgpu ? SOFTWARE_GPU : ['--disable-gpu']),
      ],
    });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    Object.assign(site, { requested: [], intercept: () => false });
    expect(pageErrors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });
  return site;
}
