// The manual is held against the code. `npx vitest run tests/docs.test.ts -u` renews its tables.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as branchwork from '../src/index.ts';
import { COMMON_OPTIONS, TABLES } from './support/manual-tables.ts';
import { mockEndpoint } from './support/mock-endpoint.ts';

const read = (path) => readFileSync(path, 'utf8');
const PAGES = [
  'README.md',
  ...['guides', 'reference', 'internals'].flatMap((part) =>
    readdirSync(`docs/${part}`).map((name) => `docs/${part}/${name}`),
  ),
];

describe('tables', () => {
  const GENERATED = /(<!-- generated:([\w-]+):?(\S*) -->)[^]*?(<!-- end -->)/g;

  test.each(PAGES.filter((page) => read(page).includes('<!-- generated:')))('%s is fresh', async (page) => {
    const renewed = read(page).replace(
      GENERATED,
      (_, start, name, list, end) => `${start}\n\n${TABLES[name](...list.split(','))}\n\n${end}`,
    );
    const formatted = await format(renewed, { ...(await resolveConfig(page)), filepath: page });
    await expect(formatted).toMatchFileSnapshot(resolve(page));
  });

  test('every method with options of its own has a table of them', () => {
    const listed = [...read('docs/reference/methods.md').matchAll(GENERATED)].flatMap(([, , , list]) =>
      list.split(','),
    );
    const missing = Object.values(branchwork.METHODS).filter(
      ({ id, options }) =>
        !listed.includes(id) && Object.keys(options).some((name) => !COMMON_OPTIONS.includes(name)),
    );
    expect(missing.map(({ id }) => id)).toEqual([]);
  });
});

describe('examples', () => {
  const LOCAL_SERVER = 'http://127.0.0.1:8080';
  const AsyncFunction = (async () => {}).constructor;
  // That page quotes parts of files, which are tested where they live.
  const examples = PAGES.filter((page) => !page.endsWith('extending.md')).flatMap((page) =>
    [...read(page).matchAll(/^```[jt]s\n([^]*?)^```/gm)].map(([, source], index) => [
      page,
      index + 1,
      source,
    ]),
  );

  test.each(examples)('%s, example %i, gives the results that it states', async (_page, _number, source) => {
    const server = await mockEndpoint();
    onTestFinished(server.close);
    const program = source
      .replaceAll(LOCAL_SERVER, server.origin)
      .replace(/^import (\{[^}]*\}) from 'branchwork';/m, 'const $1 = branchwork;')
      .replace(/^(.+); \/\/ => (.+)$/gm, 'expect($1).toEqual($2);');
    expect(program).not.toContain('// =>');
    await new AsyncFunction('branchwork', 'expect', program)(branchwork, expect);
    expect(server.requests.length > 0).toBe(source.includes(LOCAL_SERVER));
  });
});

describe('links', () => {
  const prose = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');
  /** As GitHub makes them from headings. */
  const anchorsIn = (page) =>
    [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const linksIn = (page) =>
    [
      ...prose(page)
        .replace(/`[^`]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)]+)\)/g),
    ].map(([, link]) => (link.startsWith('#') ? page + link : join(dirname(page), link)));

  function isBroken(link) {
    const [path, anchor] = link.split('#');
    return !existsSync(path) || (anchor !== undefined && !anchorsIn(path).includes(anchor));
  }

  test.each(PAGES)('those in %s resolve', (page) => {
    expect(linksIn(page).filter(isBroken)).toEqual([]);
  });

  test('the pages that the source names exist', () => {
    const named = ['src', 'workers', 'bench', 'examples', 'packaging', 'tests', 'tools']
      .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
      .filter((file) => /(?:\.(?:ts|m?js|py|sh)|NOTICE)$/.test(file) && !file.includes('node_modules'))
      .flatMap((file) => read(file).match(/\bdocs\/[\w/-]+\.md(?:#[\w-]+)?/g) ?? []);
    expect(named).not.toEqual([]);
    expect(named.filter(isBroken)).toEqual([]);
  });

  test('the README lists every page', () => {
    expect(linksIn('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
  });
});
