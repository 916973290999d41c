// A new tab costs a third of a short test, so a test may be given the last test's, wiped of all that it stored.
import { FULL_MATRIX } from './matrix.ts';

/** The test server answers this path with an empty page. */
export const BLANK = '/blank';

const DEFAULTS = {
  viewport: { width: 1280, height: 900 },
  colorScheme: 'light',
  // Every frame of an animation is drawn by the CPU.
  reducedMotion: FULL_MATRIX ? 'no-preference' : 'reduce',
  permissions: [],
};
const wiped = new WeakMap();

/** A tab with nothing stored and nothing cached, in a context of its own. */
export async function newTab(browser, options) {
  const context = await browser.newContext({ ...DEFAULTS, serviceWorkers: 'block', ...options });
  context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 120_000));
  return context.newPage();
}

/** As `newTab`, but it may be a wiped one, and it takes only the options in `DEFAULTS`. */
export async function anyTab(browser, options) {
  const page = wiped.get(browser);
  if (!page) return newTab(browser, options);
  wiped.delete(browser);
  const { viewport, permissions, ...media } = { ...DEFAULTS, ...options };
  await page.setViewportSize(viewport);
  await page.emulateMedia(media);
  if (permissions.length > 0) await page.context().grantPermissions(permissions);
  return page;
}

async function wipe(page, origin) {
  const context = page.context();
  for (const other of context.pages()) if (other !== page) await other.close();
  await context.unrouteAll({ behavior: 'ignoreErrors' });
  await context.clearPermissions();
  await page.goto(origin + BLANK);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  await devtools.send('Network.clearBrowserCache');
  await devtools.detach();
}

/** Closes the tabs of a test, except for `kept`, which `anyTab` hands out next. */
export async function closeTabs(browser, kept, origin) {
  if (kept && !kept.isClosed()) {
    await wipe(kept, origin);
    wiped.set(browser, kept);
  }
  for (const context of browser.contexts())
    if (context !== wiped.get(browser)?.context()) await context.close();
}
