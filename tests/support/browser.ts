// A worker of the test runner starts each kind of Chromium once, for all the files that it runs.
import { chromium } from 'playwright-core';
import { inject, test } from 'vitest';
import { SOFTWARE_GPU } from '../../bench/chromium.ts';

/** This list replaces Playwright's own. */
const UNWANTED_FEATURES = [
  // The address bar's pages would take a third of the time of each visit, and a spare process is never used.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'],
  // These would keep a page alive after a test has left it, and make each navigation dearer.
  ...['BackForwardCache', 'RenderDocument'],
  // Chromium's own requests would look like the page's.
  ...['AutofillServerCommunication', 'OptimizationHints', 'PreconnectToSearch', 'NetworkTimeServiceQuerying'],
  ...['PaintHolding', 'HttpsUpgrades', 'MediaRouter', 'LensOverlay', 'AimEnabled'],
];

const launch = (webgpu) =>
  chromium.launch({
    executablePath: inject('chromium'),
    args: [
      // Pages live too briefly to repay the middle tier of the compiler.
      '--js-flags=--no-maglev --no-turbo-inlining',
      `--disable-features=${UNWANTED_FEATURES.join()}`,
      ...(webgpu ? SOFTWARE_GPU : ['--disable-gpu']),
    ],
  });

/** Its hooks can ask for `browserWith({ webgpu })`. */
// eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
export const withBrowsers = test.extend('browserWith', { scope: 'worker' }, ({}, { onCleanup }) => {
  const browsers = {};
  onCleanup(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));
  return ({ webgpu }) => (browsers[webgpu] ??= launch(webgpu));
});
