import type { Page } from 'playwright-core';
import sirv from 'sirv';
import { serveToChromium } from './served.ts';

/** Serves `dist/`, and hands `measure` its address and a way to open blank pages, each with its own storage. */
export async function onBuiltSite<Result>(
  measure: (address: string, newPage: () => Promise<Page>) => Promise<Result>,
): Promise<Result> {
  const { origin, browser, close } = await serveToChromium(sirv('dist'));
  // Saving the site for offline use would compete with what is measured.
  const newPage = (): Promise<Page> =>
    browser.newPage({ viewport: { width: 1280, height: 900 }, serviceWorkers: 'block' });
  return measure(`${origin}/`, newPage).finally(close);
}
