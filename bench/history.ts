// How long the built page takes to show its history, with 100 stored runs and with 1,000.
import type { Page } from 'playwright-core';
import { blindModel, solve } from '../src/index.ts';
import { ARCHIVE_HEADING, archiveLine } from '../src/runs/archive.ts';
import { onBuiltSite } from './built-site.ts';
import { runCommand } from './flags.ts';
import { median } from './median.ts';

const [FEW, MANY] = [100, 1000];
const ROUNDS = 15;
const MOST_RATIO = 2;

async function archiveOf(count: number): Promise<Buffer> {
  const lines = [ARCHIVE_HEADING];
  for (let seed = 1; seed <= count; seed++) {
    const request = {
      task: 'game24',
      problem: '4 9 10 13',
      model: blindModel(),
      budget: { steps: 60 },
      seed,
    };
    lines.push(archiveLine({ run: await solve(request) }));
  }
  return Buffer.from(lines.join(''));
}

// As text, because tsx rewrites functions. It resolves to the time at which the first row is in the page.
const UNTIL_LISTED = `new Promise((resolve) => {
  const path = ['bw-app', 'bw-workbench', 'bw-history-page', 'bw-past-runs', 'li'];
  const look = () =>
    path.reduce((at, name) => (at?.shadowRoot ?? at)?.querySelector(name), document)
      ? resolve(performance.now())
      : setTimeout(look);
  look();
})`;

const WAYS: Record<string, (page: Page) => Promise<number>> = {
  async 'From another page'(page) {
    await page.getByRole('link', { name: 'Solve', exact: true }).click();
    await page.getByRole('link', { name: 'See all' }).waitFor();
    return page.evaluate<number>(
      `((start) => (location.hash = '#/history', ${UNTIL_LISTED}).then((end) => end - start))(performance.now())`,
    );
  },
  async 'On a reload'(page) {
    await page.reload({ waitUntil: 'commit' });
    return page.evaluate<number>(UNTIL_LISTED);
  },
};

async function withRuns(page: Page, address: string, count: number): Promise<Page> {
  page.setDefaultTimeout(600_000);
  await page.goto(`${address}#/history`);
  const file = { name: 'runs.jsonl', mimeType: 'text/plain', buffer: await archiveOf(count) };
  await page.locator('bw-history-page input[type=file]').setInputFiles(file);
  await page.getByText(`Imported ${count.toLocaleString('en')} runs.`).waitFor();
  return page;
}

async function measure(address: string, newPage: () => Promise<Page>): Promise<void> {
  const pages: Page[] = [];
  for (const count of [FEW, MANY]) pages.push(await withRuns(await newPage(), address, count));
  for (const [way, open] of Object.entries(WAYS)) {
    const times: number[][] = pages.map(() => []);
    // In turn, so that other load on the machine falls on both alike.
    for (let round = 0; round < ROUNDS; round++)
      for (const [at, page] of pages.entries()) times[at]?.push(await open(page));
    const [few = NaN, many = NaN] = times.map(median);
    const ratio = many / few;
    console.log(
      `${way}: ${few.toFixed(0)} ms with ${FEW} runs, ${many.toFixed(0)} ms with ${MANY}. Ratio ${ratio.toFixed(2)}.`,
    );
    if (!(ratio <= MOST_RATIO)) process.exitCode = 1;
  }
}

runCommand(() => onBuiltSite(measure));
