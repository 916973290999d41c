// The built `branchwork` command.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { parseOptions } from '../src/cli/options.ts';
import { announcement, serve } from '../src/cli/serve.ts';
import { startServer } from './install/commands.ts';
import { listen } from './support/http.ts';

const BIN = manifest.bin.branchwork;
const branchwork = (...words) =>
  spawnSync(process.execPath, [BIN, ...words], { encoding: 'utf8', timeout: 30_000 });
const refusal = (reason) => ({ status: 1, stdout: '', stderr: expect.stringMatching(reason) });

test('the default address never changes, since browsers store runs and models under it', () => {
  expect(parseOptions([])).toMatchObject({ host: '127.0.0.1', port: 7424 });
});

test('it prints its help and its version', () => {
  expect(branchwork('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--port[^]*--host/),
  });
  expect(branchwork('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test('it serves the page and nothing beside it, and browsers check for a newer one', async () => {
  const address = await startServer('.', process.execPath, BIN, '--port=0');
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const page = await fetch(address, { headers: { range: 'bytes=9-3' } });
  expect(await page.text()).toBe(readFileSync('dist/index.html', 'utf8'));
  expect(page.headers.get('cache-control')).toBe('no-cache');
  for (const path of ['package.json', '%2e%2e%2fpackage.json', '%', 'assets/'])
    expect((await fetch(address + path)).status, path).toBe(404);
});

test('a taken port is an error, and no other is tried', async () => {
  const other = await listen(() => undefined);
  onTestFinished(other.close);
  const { port } = new URL(other.origin);
  expect(branchwork('--port', port)).toMatchObject(refusal(`^Port ${port} is in use.*--port`));
});

test('a bad flag is named, with no stack trace', () => {
  expect(branchwork('--prot', '1')).toMatchObject(refusal(/^Unknown option '--prot'.*\n.*--help.*\n$/));
});

test.each([
  [['--port'], /--port.*missing/],
  [['--port', 'eighty'], /whole number.*"eighty"/],
  [['--port', '65536'], /from 0 to 65535/],
  [['--port='], /whole number/],
  [['--host='], /--host must be/],
  [['--host', 'http://127.0.0.1'], /--host must be/],
  [['serve'], /Unexpected argument 'serve'/],
])('%j is refused', (words, reason) => {
  expect(() => parseOptions(words)).toThrow(reason);
});

test('a missing build is named', async () => {
  await expect(serve('docs', { host: '127.0.0.1', port: 0 })).rejects.toThrow(/no built page in docs/);
});

test('it prints an address that opens, and warns when other devices can reach it', () => {
  const { host } = parseOptions(['--host', '[::1]']);
  expect(announcement(host, { address: '::1', port: 1 })).toMatch(/^.* http:\/\/\[::1\]:1\/ .*$/);
  expect(announcement('0.0.0.0', { address: '0.0.0.0', port: 1 })).toMatch(/127\.0\.0\.1:1\/.*\n.*no WebGPU/);
});
