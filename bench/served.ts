import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Browser, chromium } from 'playwright-core';
import { findChromium } from './chromium.ts';

export interface Served {
  origin: string;
  browser: Browser;
  close: () => Promise<void>;
}

/** A server on a free loopback port, and a Chromium to visit it with. */
export async function serveToChromium(respond: RequestListener, args: string[] = []): Promise<Served> {
  // First, so that no server keeps the process alive where there is no browser.
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const server = createServer(respond);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
