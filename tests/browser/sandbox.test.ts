// The sandbox's worker and wasm must be found however the code is served.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'vite';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { completion, mockEndpoint } from '../support/mock-endpoint.ts';
import { fillIn, result, solveWith, waitForStatus } from '../support/page.ts';
import { useSite } from '../support/site.ts';

const SCRATCH = '.cache/sandbox';
const APP = `${SCRATCH}/app`;
const INSTALLED = `${APP}/node_modules/branchwork`;
const vite = (...words) =>
  execFileSync('npx', ['vite', ...words], { stdio: 'pipe', env: { ...process.env, NODE_ENV: 'production' } });

const BODIES = ['for (;;);', 'return depth(n) + 1', 'return n ? depth(n - 1) + 1 : 0'];
const USE_LIBRARY = `import { checkAnswer } from 'branchwork';
  const grade = (body) => checkAnswer('code', 'function depth(n)\\ndepth(300) => 300', 'function depth(n) {' + body + '}');
  globalThis.graded = Promise.all(${JSON.stringify(BODIES)}.map(grade));`;
const GRADES = [
  { correct: false, reason: expect.stringContaining('depth(300) ran for more than 1 s') },
  { correct: false, reason: expect.stringMatching(/stack overflow|recursed too deeply/) },
  { correct: true },
];

beforeAll(() => {
  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(INSTALLED, { recursive: true });
  cpSync('package.json', `${INSTALLED}/package.json`);
  // A dev server serves only the app's own folder, where npm would have put the wasm.
  cpSync('node_modules/@jitl', `${APP}/node_modules/@jitl`, { recursive: true });
  writeFileSync(`${APP}/package.json`, '{ "type": "module" }');
  writeFileSync(`${APP}/main.js`, USE_LIBRARY);
  writeFileSync(`${APP}/index.html`, '<script type="module" src="./main.js"></script>');
  vite('build', '--outDir', `${SCRATCH}/site`);
  vite('build', '--mode', 'library', '--outDir', `${INSTALLED}/lib`);
  vite('build', APP, '--base', './');
});

async function devServer(config) {
  const server = await createServer({
    ...config,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

describe('the page', () => {
  const site = useSite({ webgpu: false, dist: `${SCRATCH}/site` });
  const RIGHT = 'return text.replace(/(.)\\1+/g, (run, first) => first + run.length)';

  /** Solves the first example, with a model that runs away in each manner before it is right. */
  async function solveExample(page) {
    const bodies = [
      'for (;;);',
      'for (const kept = []; ; ) kept.push(Array(1e6).fill(0))',
      'return 1 + squeeze(text)',
      RIGHT,
    ];
    const server = await mockEndpoint(() =>
      completion(`function squeeze(text) { ${bodies.shift() ?? RIGHT} }`),
    );
    onTestFinished(server.close);
    await fillIn(page, { Task: 'JavaScript function', Model: 'On a server' });
    await solveWith(page, { 'Server address': server.origin, Method: 'Deeper' });
  }

  test('built, under a sub-path, it fetches QuickJS only when code is checked', async () => {
    const page = await site.visit();
    const fetched = () => site.requested.filter((url) => /sandbox|\.wasm/.test(url));
    await solveWith(page, { Task: 'Game of 24', Problem: '4 6 1 1', Model: 'Blind search, no model' });
    await waitForStatus(page, 'Verified');
    expect(fetched()).toEqual([]);
    await solveExample(page);
    await result(page).getByText(RIGHT).waitFor();
    await waitForStatus(page, 'Verified');
    expect(fetched()).not.toEqual([]);
  });

  test('without its wasm, the run fails and says why', async () => {
    site.intercept = (request, response) => request.url.endsWith('.wasm') && response.writeHead(404).end();
    const page = await site.visit();
    await solveExample(page);
    await result(page).getByText('The sandbox could not start').waitFor();
  });

  test('under npm start', async () => {
    const page = await site.visit();
    await page.goto(`${await devServer({ cacheDir: `${SCRATCH}/deps` })}#/solve`);
    await solveExample(page);
    await result(page).getByText(RIGHT).waitFor();
    await waitForStatus(page, 'Verified');
  });
});

describe('the installed library', () => {
  const site = useSite({ webgpu: false, dist: `${APP}/dist` });

  test('in plain Node', () => {
    const script = `${USE_LIBRARY} console.log(JSON.stringify(await graded));`;
    const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: APP });
    expect(JSON.parse(printed)).toEqual(GRADES);
  });

  test('in a built Vite app', async () => {
    const page = await site.visit();
    expect(await page.evaluate(() => globalThis.graded)).toEqual(GRADES);
  });

  test("in a Vite app's dev server", async () => {
    const page = await site.visit();
    await page.goto(await devServer({ root: APP, configFile: false }));
    expect(await page.evaluate(() => globalThis.graded)).toEqual(GRADES);
  });
});
