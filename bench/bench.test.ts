import { execFile } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { mockEndpoint } from '../tests/support/mock-endpoint.ts';
import { parseRankedPuzzles } from './puzzles.ts';
import { areaUnderCurve } from './area-under-curve.ts';

test('the area under the curve matches a worked example', () => {
  expect(areaUnderCurve([0.9, 0.5], [0.5, 0.1]).value).toBe(0.875);
});

test('a puzzle table reads as a spreadsheet saves it, and a bad row is named', () => {
  const table = '\uFEFFMy puzzles\r\n\r\npuzzles;RANK\r\n"1, 1, 4, 6";1\r\n;\r\n13 4 9 10;2\r\n3 3 8 8;3\r\n';
  expect(parseRankedPuzzles(table, 1, 2)).toEqual(['1 1 4 6', '4 9 10 13']);
  expect(() => parseRankedPuzzles(`${table}1 2 3;4`, 1, 2)).toThrow(/Row 8, .*four numbers/);
});

test('the benchmark runs against an endpoint, and a second run asks it nothing', async () => {
  const server = await mockEndpoint();
  const cache = mkdtempSync(join(tmpdir(), 'bench-'));
  onTestFinished(() => server.close().then(() => rmSync(cache, { recursive: true })));
  const puzzles = join(cache, 'puzzles.csv');
  writeFileSync(puzzles, 'Rank,Puzzles\n901,1 1 4 6\n902,1 1 1 1\n');
  const flags = [
    '--url',
    server.origin,
    '--model',
    'mock',
    '--puzzles',
    puzzles,
    '--cache',
    cache,
    '--steps',
    '600',
    '--blind-seeds',
    '2',
  ];
  const bench = async () =>
    (await promisify(execFile)(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...flags])).stdout;

  const table = await bench();
  expect(table).toContain('| tot-bfs | 600 steps | 50% (9 to 91) |');
  expect(table).toContain('| direct | 600 steps | 0% (0 to 66) | 0% | 1 | 1 | 40 | 1 |');
  const asked = server.requests.length;
  appendFileSync(join(cache, 'trials.jsonl'), '\n["torn');
  expect([await bench(), server.requests.length]).toEqual([table, asked]);
});
