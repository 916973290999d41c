// The package as its users get it, in a project outside the checkout, where no devDependency can be found.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { run, startServer } from '../install/commands.ts';
import { SOURCES } from '../install/sources.ts';
import { makes24 } from '../support/makes-24.ts';
import { firstOrAll } from '../support/matrix.ts';
import { game24, shownAnswer, solveWith, waitForStatus } from '../support/page.ts';
import { useSite } from '../support/site.ts';

const INSTALL_TIMEOUT_MS = 900_000;
const VITE = 'node_modules/vite/bin/vite.js';
const TSC = 'node_modules/typescript/bin/tsc';
const GRADES = [
  { correct: false, reason: expect.stringContaining('depth(300) ran for more than 1 s') },
  { correct: false, reason: expect.stringMatching(/stack overflow|recursed too deeply/) },
  { correct: true },
];
/** Had a type decayed to `any`, these lines would pass, and tsc would object to the directives. */
const MISUSE = `import { blindModel, solve, webllmModel } from 'branchwork';
  const run = await solve({ task: 'game24', problem: '1 2 3 4', model: blindModel() });
  // @ts-expect-error
  run.status = 'wonderful';
  // @ts-expect-error
  await solve({ task: 'game24', problem: '1 2 3 4', model: 'blind' });
  // @ts-expect-error
  webllmModel({ model: 'any', onProgress: ({ fraction }) => fraction.length });`;

describe.each(Object.entries(SOURCES))('installed from %s', (_source, install) => {
  const project = mkdtempSync(join(tmpdir(), 'branchwork-user-'));
  const node = (...words) => run(project, process.execPath, ...words);

  beforeAll(async () => {
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    await install(project);
    cpSync('examples/vite-app', project, { recursive: true });
    cpSync('examples/extensions.ts', join(project, 'extensions.ts'));
    cpSync('tests/install/sandbox.js', join(project, 'sandbox.js'));
    writeFileSync(join(project, 'misuse.ts'), MISUSE);
    appendFileSync(join(project, 'index.html'), '<script type="module" src="./sandbox.js"></script>');
    await node(VITE, 'build', '--base', './');
  }, INSTALL_TIMEOUT_MS);
  afterAll(() => rmSync(project, { recursive: true, force: true }));
  const site = useSite({ webgpu: true, newTabs: true, dist: join(project, 'dist') });

  test('it holds the page, the library and their licences, and brings none of the page’s packages', () => {
    const installed = join(project, 'node_modules/branchwork');
    expect(readdirSync(installed).sort()).toEqual(['LICENSE', 'README.md', 'dist', 'lib', 'package.json']);
    expect(existsSync(join(project, 'node_modules/lit'))).toBe(false);
    const notices = readFileSync(join(installed, 'dist/licences.txt'), 'utf8');
    // One each from the page, the search worker and the sandbox's worker.
    for (const name of ['lit-html', '@mlc-ai/web-llm', 'quickjs-emscripten-core'])
      expect(notices).toContain(`\n${name} `);
    expect(notices).toContain('TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION');
  });

  test('npx branchwork serves a page that solves a puzzle', async () => {
    // With --no, npx never turns to a registry.
    const address = await startServer(project, 'npx', '--no', '--', 'branchwork', '--port', '0');
    const page = await site.visit();
    await page.goto(`${address}#/solve`);
    await solveWith(page, game24('4 6 1 1'));
    await waitForStatus(page, 'Verified');
    expect(makes24('1 1 4 6', await shownAnswer(page))).toBe(true);
  });

  // The first is the stricter.
  test.each(
    firstOrAll([
      ['nodenext', 'nodenext'],
      ['bundler', 'esnext'],
    ]),
  )('its types pass a strict check under %s resolution, without skipLibCheck', async (resolution, module) => {
    const flags = `--noEmit --strict --skipDefaultLibCheck --target es2022 --module ${module} --moduleResolution ${resolution}`;
    expect(await node(TSC, ...flags.split(' '), 'main.ts', 'extensions.ts', 'misuse.ts')).toBe('');
  });

  test('in Node, its built-in model solves a puzzle, and it runs code', async () => {
    const script = `import './sandbox.js';
      import { builtInModel, solve } from 'branchwork';
      const { answer } = await solve({ task: 'game24', problem: '4 6 1 1', model: builtInModel() });
      console.log(JSON.stringify({ answer, grades: await gradeBodies() }));`;
    const { answer, grades } = JSON.parse(await node('--input-type=module', '--eval', script));
    expect(makes24('1 1 4 6', answer)).toBe(true);
    expect(grades).toEqual(GRADES);
  });

  test('it brings no Python, and says how to get it', async () => {
    const script = `import { checkAnswer } from 'branchwork';
      await checkAnswer('python', 'def f(n):\\nf(1) => 2', 'return 2').catch(({ message }) => console.log(message));`;
    expect(await node('--input-type=module', '--eval', script)).toContain('Run "npm install pyodide@');
  });

  async function useExampleApp(page) {
    site.intercept = (_request, response) => void response.setHeader('access-control-allow-origin', '*');
    await page.getByLabel('Four numbers').fill('1 1 1 24');
    await page.getByLabel('Model name').fill(site.rig.weights);
    await page.getByLabel('Address of its library').fill(site.rig.library);
    await page.getByRole('button').click();
    await page.getByRole('button', { disabled: false }).waitFor();
    const [status, answer] = (await page.getByRole('status').innerText()).split(/: (.*)/);
    expect(status, answer).toMatch(/^verified after [1-9]\d* tokens$/);
    expect(makes24('1 1 1 24', answer)).toBe(true);
    expect(await page.evaluate(() => globalThis.gradeBodies())).toEqual(GRADES);
  }

  test('in a built Vite app, it searches with WebLLM and runs code', async () => {
    await useExampleApp(await site.visit());
  });

  test('under that app’s dev server, it does the same', async () => {
    const page = await site.visit();
    await page.goto(await startServer(project, process.execPath, VITE, '--host', '127.0.0.1', '--port', '0'));
    await useExampleApp(page);
  });
});
