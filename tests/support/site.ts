import { afterAll, afterEach, expect } from 'vitest';
import { modelAt, mount, mountModel } from '../../bench/mount.ts';
import { withBrowsers } from './browser.ts';
import { listen } from './http.ts';
import { FULL_MATRIX } from './matrix.ts';

const BASE = '/some/sub/path';

/** Runs before the page's own scripts. */
function startOnArithmetic(origin) {
  if (location.origin === origin)
    localStorage['branchwork:form'] ??= JSON.stringify({
      task: 'arithmetic',
      model: { choice: 'simulated' },
    });
}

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
      const context = await browser.newContext({
        viewport: { width: 1280, height: 900 },
        serviceWorkers: 'block',
        // Every frame of an animation is drawn by the CPU.
        reducedMotion: FULL_MATRIX ? 'no-preference' : 'reduce',
        ...options,
      });
      if (!untouched) await context.addInitScript(startOnArithmetic, server.origin);
      context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 120_000));
      const page = await context.newPage();
      page.on('pageerror', (error) => pageErrors.push(error.message));
      await page.goto(`${server.origin}${BASE}/${at}`);
      return page;
    },
  };

  withBrowsers.beforeAll(async ({ browserWith }) => {
    const notFound = (_, response) => response.writeHead(404).end();
    const files = mount(BASE, dist, mountModel('tests/fixtures/rig', notFound));
    server = await listen((request, response) => {
      site.requested.push(request.url);
      if (!site.intercept(request, response)) files(request, response);
    });
    site.stop = server.close;
    site.origin = server.origin;
    const { model, library } = modelAt(server.origin);
    site.rig = { weights: model, library };
    site.rigChoice = {
      Model: 'My own, from a URL',
      'Weights address': site.rig.weights,
      'Library address': site.rig.library,
      'Counted in': 'steps',
    };
    browser = await browserWith({ webgpu });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    Object.assign(site, { requested: [], intercept: () => false });
    expect(pageErrors.splice(0)).toEqual([]);
  });
  afterAll(() => server?.close());
  return site;
}
