import { afterAll, afterEach, expect } from 'vitest';
import { modelAt, mount, mountModel } from '../../bench/mount.ts';
import { withBrowsers } from './browser.ts';
import { listen } from './http.ts';
import { FULL_MATRIX } from './matrix.ts';
import { anyTab, BLANK, closeTabs, newTab } from './tabs.ts';

const BASE = '/some/sub/path';

const ON_ARITHMETIC = JSON.stringify({ task: 'arithmetic', model: { choice: 'simulated' } });

/**
 * For the tests of one file: the built page under a sub-path, the rig's model beside it, and a
 * browser. An uncaught error in the page fails the test. Ask for `newTabs` if tests change their tab in ways
 * that wiping does not undo: init scripts, a clock, a quota, a service worker or a crash.
 */
export function useSite({ webgpu, dist = 'dist', newTabs = FULL_MATRIX }) {
  const pageErrors = [];
  const noteError = (error) => pageErrors.push(error.message);
  let server, browser, page;
  const site = {
    requested: [],
    /** Return true to take over a request. */
    intercept: () => false,
    /** A first visit. Unless `untouched`, the form starts on chain arithmetic, whose simulated model is instant. */
    async visit({ at = '#/solve', untouched = false, ...options } = {}) {
      page = await (newTabs ? newTab : anyTab)(browser, options);
      page.on('pageerror', noteError);
      if (!untouched) {
        if (page.url() !== server.origin + BLANK) await page.goto(server.origin + BLANK);
        await page.evaluate((form) => localStorage.setItem('branchwork:form', form), ON_ARITHMETIC);
      }
      await page.goto(`${server.origin}${BASE}/${at}`);
      return page;
    },
  };

  withBrowsers.beforeAll(async ({ browserWith }) => {
    const notFound = (_, response) => response.writeHead(404).end();
    const files = mount(BASE, dist, mountModel('tests/fixtures/rig', notFound));
    server = await listen((request, response) => {
      if (request.url === BLANK)
        return response.writeHead(200, { 'content-type': 'text/html' }).end('<link rel=icon href=data:,>');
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
  afterEach(async ({ task }) => {
    page?.off('pageerror', noteError);
    await closeTabs(browser, !newTabs && !task.result.errors && page, server.origin);
    page = undefined;
    // A request left unanswered would hold up the next test's for the same file.
    server.hangUp();
    Object.assign(site, { requested: [], intercept: () => false });
    expect(pageErrors.splice(0)).toEqual([]);
  });
  afterAll(() => server?.close());
  return site;
}
