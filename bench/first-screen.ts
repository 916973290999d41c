// What the first screen fetches, gzipped, by the time that its recording has played and been clicked.
import { gzipSync } from 'node:zlib';
import { onBuiltSite } from './built-site.ts';
import { runCommand } from './flags.ts';

const REPLAY_MS = 20_000;

runCommand(() =>
  onBuiltSite(async (address, newPage) => {
    const page = await newPage();
    const fetched: Promise<{ file: string; bytes: number }>[] = [];
    page.on('response', (response) => {
      const file = response.url().slice(address.length) || 'index.html';
      fetched.push(response.body().then((body) => ({ file, bytes: gzipSync(body).length })));
    });
    await page.goto(address);
    await page.waitForTimeout(REPLAY_MS);
    await page.getByRole('tree').click();
    const files = await Promise.all(fetched);
    for (const { file, bytes } of files) console.log(`${(bytes / 1000).toFixed(1).padStart(7)} kB  ${file}`);
    const scripts = files.filter(({ file }) => file.endsWith('.js'));
    console.log(`JavaScript: ${(scripts.reduce((sum, { bytes }) => sum + bytes, 0) / 1000).toFixed(1)} kB`);
  }),
);
