// A fork with the example in src/extensions.ts, and with the tasks and the back end that the manual adds.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { completion, mockEndpoint } from '../support/mock-endpoint.ts';
import {
  button,
  fillIn,
  inspector,
  shownAnswer,
  solveWith,
  waitForStatus,
  pageLink,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';

const FORK = '.cache/fork';

function followManual() {
  const manual = readFileSync('docs/internals/extending.md', 'utf8');
  for (const [, source, path] of manual.matchAll(/^```[jt]s\n(\/\/ (src\S+)[^]*?)^```/gm)) {
    mkdirSync(dirname(`${FORK}/${path}`), { recursive: true });
    writeFileSync(`${FORK}/${path}`, source);
  }
  for (const [folder, name, file, last] of [
    ['tasks', 'reverse', 'task', 'open'],
    ['tasks', 'sum', 'task', 'open'],
    ['models', 'mirror', 'backend', 'custom'],
  ]) {
    const registry = readFileSync(`${FORK}/src/${folder}/registry.ts`, 'utf8').replace(
      new RegExp(`,\\s+${last}`),
      `$&, ${name}`,
    );
    writeFileSync(
      `${FORK}/src/${folder}/registry.ts`,
      `import { ${name} } from './${name}/${file}.ts';\n${registry}`,
    );
  }
}

beforeAll(() => {
  rmSync(FORK, { recursive: true, force: true });
  for (const path of [
    'src',
    'workers',
    'packaging',
    'public',
    'LICENSE',
    'package.json',
    'index.html',
    'vite.config.ts',
    'tsconfig.json',
  ])
    cpSync(path, `${FORK}/${path}`, { recursive: true });
  const example = readFileSync('examples/extensions.ts', 'utf8');
  writeFileSync(`${FORK}/src/extensions.ts`, example.replace("'branchwork'", "'./toolkit.ts'"));
  followManual();
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build', FORK], { stdio: 'pipe' });
});
const site = useSite({ webgpu: false, dist: `${FORK}/dist` });

test('its method and task are in the page and in its comparisons', async () => {
  const server = await mockEndpoint(({ messages }) =>
    completion(messages.at(-1).content.includes('begin with t r,') ? 'Tall roots eat earth.' : 'Tall roots.'),
  );
  onTestFinished(server.close);
  const page = await site.visit();
  await solveWith(page, {
    Task: 'Acrostic',
    Model: 'On a server',
    'Server address': server.origin,
    Method: 'Refine and restart',
  });
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toBe('Tall roots eat earth.');
  expect(await inspector(page).innerText()).toContain('The last attempt scored 0.50, so refine it.');

  await pageLink(page, 'Compare').click();
  await button(page, 'Tick all').click();
  await fillIn(page, { Repeats: '2', Budgets: '3' });
  await button(page, 'Compare').click();
  await button(page, 'Export CSV').waitFor();
  expect(
    await page
      .getByRole('row', { name: /^Refine and restart/ })
      .first()
      .innerText(),
  ).toMatch(/\s100%/);
  expect(
    await page
      .getByRole('row', { name: /^Wider/ })
      .first()
      .innerText(),
  ).toMatch(/\s0%/);
});

test.for([
  ['Reverse a word', 'eert'],
  ['Write a sum', '7'],
])('the manual’s back end solves its task %s', async ([Task, answer]) => {
  const page = await site.visit();
  await solveWith(page, { Task, Model: 'Mirror' });
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toBe(answer);
  expect(await page.getByText('Recommended').count()).toBe(0);
});
