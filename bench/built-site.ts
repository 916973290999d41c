import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Page } from 'playwright-core';
import sirv from 'sirv';
import { findChromium } from './chromium.ts';

/** Serves `dist/`, and hands `measure` a blank page in Chromium and the site's address. */
export async function onBuiltSite<Result>(
  measure: (page: Page, address: string) => Promise<Result>,
): Promise<Result> {
  const server = createServer(sirv('dist'));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    // Saving the site for offline use would compete with what is measured.
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, serviceWorkers: 'block' });
    return await measure(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    await browser.close();
    server.close();
  }
}
