import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ARCHIVE_HEADING, archiveLine, readArchive } from './archive.ts';
import { importRun } from './file.ts';

const run = importRun(readFileSync('tests/fixtures/runs/version-1.json', 'utf8'));

async function read(text) {
  const bytes = Buffer.from(text);
  // Pieces that end mid-line and mid-character, as a large file's do.
  const pieces = Array.from({ length: Math.ceil(bytes.length / 101) }, (_, at) =>
    bytes.subarray(at * 101, at * 101 + 101),
  );
  const lines = [];
  for await (const line of readArchive(new Blob(pieces))) lines.push(line);
  return lines;
}

test('a damaged line of a history is named, and the runs round it are kept', async () => {
  const named = { savedAt: 7, run: { ...run, name: '×'.repeat(200) } };
  const text = `\uFEFF${ARCHIVE_HEADING}${archiveLine(named)}{"run":\n\n${archiveLine({ run })}`;
  expect(await read(text.replaceAll('\n', '\r\n'))).toEqual([
    named,
    { fault: expect.stringMatching(/^Line 3: .*not valid JSON/) },
    { run },
  ]);
});

test('a history from a later release is refused by name', () =>
  expect(read(ARCHIVE_HEADING.replace('1', '2'))).rejects.toThrow(/version 2, which needs a newer/));
