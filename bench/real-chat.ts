// Has real chat weights answer in the built page, on both paths. tools/rig/replies.py then checks the replies.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import sirv from 'sirv';
import { importRun, type Run } from '../src/index.ts';
import { Log } from '../src/search/log.ts';
import { SOFTWARE_GPU } from './chromium.ts';
import { runCommand } from './flags.ts';
import { modelAt, mountModel } from './mount.ts';
import { serveToChromium } from './served.ts';

const FOLDER = '.cache/rig/smollm2-135m';

/** The prompts are cut to a few dozen tokens, since a software GPU reads about one a second. */
const PROBLEMS = [
  {
    task: 'code',
    problem: "Return '$' + n.\nSignature:\nfunction price(n)\nTests:\nprice(5) => '$5'",
    system: 'Write the JavaScript function, and nothing else.',
  },
  {
    task: 'regex',
    problem: 'Digits only.\nMatch:\n12\nReject:\n$$',
    system: 'Reply with a regular expression that ends in $, and nothing else.',
  },
];

async function solveInPage(
  page: Page,
  origin: string,
  fastPath: boolean,
  { task, problem, system }: (typeof PROBLEMS)[number],
): Promise<Run> {
  const { model, library } = modelAt(origin);
  const link = new URLSearchParams({
    ...{ task, problem, method: 'cot', steps: '1', 'method.temperature': '0', 'method.maxTokens': '40' },
    ...{ model: 'own', 'model.weights': model, 'model.library': library },
    prompts: JSON.stringify({ answer: { system, examples: [] } }),
  });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.goto(`${origin}/#/solve?${link}`);
  const box = page.getByLabel('Fast path', { exact: true });
  if (!(await box.isVisible())) await page.getByText('More settings').click();
  await box.setChecked(fastPath);
  await button('Solve').click();
  await page.getByRole('region', { name: 'Result' }).getByText('Searching').waitFor();
  const [file] = await Promise.all([page.waitForEvent('download'), button('Export this run').click()]);
  const path = await page.getByText(/On the fast path|On WebLLM’s public API/).innerText();
  if (path.startsWith('On the fast path') !== fastPath) throw new Error(path);
  return importRun(readFileSync(await file.path(), 'utf8'));
}

runCommand(async () => {
  const { origin, browser, close } = await serveToChromium(mountModel(FOLDER, sirv('dist')), SOFTWARE_GPU);
  const replies = [];
  try {
    for (const fastPath of [true, false]) {
      // A new context has no saved run to show in place of a search.
      const page = await browser.newPage({ serviceWorkers: 'block' });
      page.setDefaultTimeout(1_200_000);
      await page.addLocatorHandler(page.getByRole('dialog'), (dialog) =>
        dialog.getByRole('button', { name: 'Download' }).click(),
      );
      for (const problem of PROBLEMS) {
        const { settings, status, error, events, spent } = await solveInPage(page, origin, fastPath, problem);
        const [call] = events.flatMap((event) => (event.type === 'reply' ? event.calls : []));
        if (!call) throw new Error(error);
        const prefix = new Log(settings.budget, events).prefixes[call.prefix] ?? [];
        const messages = [...prefix, { role: 'user', content: call.question }];
        replies.push({ messages, reply: call.reply, ...spent });
        console.log(problem.task, fastPath ? 'fast' : 'public', status, JSON.stringify(call.reply));
      }
      await page.close();
    }
  } finally {
    await close();
  }
  writeFileSync(`${FOLDER}/replies.json`, JSON.stringify(replies));
});
