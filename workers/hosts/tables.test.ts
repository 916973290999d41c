import { expect, test } from 'vitest';
import { customModel, solve } from '../../src/index.ts';
import { LoadedFiles } from '../loaded-files.ts';
import { tableHost } from './tables.ts';

const pets = new File(['name;kg\nRex;31,5\nTom;4'], 'pets.csv');

test('a loaded file serves the problems that name it, until it is unloaded', async () => {
  const files = new LoadedFiles();
  const host = tableHost(files);
  const problem = `Who is heaviest?\nFiles:\n${(await host.loadFile('sql', pets)).line}`;
  expect(host.describe('sql', problem)).toMatchObject([
    {
      name: 'pets',
      rows: [
        ['Rex', 31.5],
        ['Tom', 4],
      ],
    },
  ]);
  expect(host.describe('sql', 'Who is heaviest?')).toEqual([]);

  const sent = [];
  const generate = async ({ messages }) =>
    sent.push(messages) && 'SELECT name FROM pets ORDER BY kg DESC LIMIT 1';
  const run = await solve({
    task: files.taskFor('sql', [problem]),
    problem,
    model: customModel({ name: 'Fixed', generate }),
  });
  expect(host.prompt(run.settings)).toEqual(sent[0]);
  expect(await host.query(run.settings, run.answer)).toEqual({ columns: ['name'], rows: [['Rex']] });
  expect(await host.rivals(run)).toMatchObject([{ query: run.answer, support: run.support }]);

  host.unloadFile('pets.csv');
  expect(() => host.prompt(run.settings)).toThrow('This problem needs "pets.csv"');
  await expect(host.query(run.settings, run.answer)).rejects.toThrow('This problem needs "pets.csv"');
});

test('a file that is too large is refused before it is read, and the one that it would replace is kept', async () => {
  const host = tableHost(new LoadedFiles());
  const { line } = await host.loadFile('sql', pets);
  await expect(host.loadFile('sql', { name: 'pets.csv', size: 6e7 })).rejects.toThrow('at most 50 MB');
  expect(host.describe('sql', `Files:\n${line}`)).toHaveLength(1);
});
