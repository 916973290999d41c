// The arithmetic study's tables, on the simulated model, held against the reference figures.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_LATS, SAMPLING } from '../src/lessons/study.ts';
import type { Comparison } from '../src/index.ts';
import { COMMON_FLAGS, positiveInteger } from './flags.ts';
import { inFlightTable } from './in-flight.ts';
import { Journal } from './journal.ts';
import { type Experiment, EXPERIMENTS, runRow, TOLERANCE } from './study-design.ts';
import { markdownTable, percent, points } from './table.ts';

interface Row extends Pick<Comparison, 'cells' | 'differences'> {
  experiment: Experiment;
  solutions: number;
  reference: number[];
}

/** Saved rows are filed under the code that made them. */
function codeVersion(): string {
  const hash = createHash('sha256');
  for (const folder of ['compare', 'methods', 'models/simulated', 'search', 'tasks']) {
    const path = join(import.meta.dirname, '../src', folder);
    const files = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /(?<!\.test)\.ts$/.test(name),
    );
    for (const name of files.sort()) hash.update(readFileSync(join(path, name)));
  }
  return hash.digest('base64');
}

function tableOf(rows: Row[]): string {
  const lines = rows.map(({ experiment, solutions, cells, reference }) => [
    experiment.steps.join('–'),
    String(solutions),
    ...cells.map(
      ({ solved }, arm) =>
        `${solved.value.toFixed(3)}${arm in reference ? ` (${reference[arm]?.toFixed(2)})` : ''}`,
    ),
  ]);
  return markdownTable(['Steps', 'Budget', ...(rows[0]?.cells ?? []).map(({ arm }) => arm)], lines);
}

function latsTable(rows: Row[]): string {
  const lines = rows.flatMap(({ solutions, cells, differences }) => {
    const ours = cells.find(({ arm }) => arm === DEFAULT_LATS.name);
    const lead = differences.find(
      ({ arm, versus }) => arm === DEFAULT_LATS.name && versus === SAMPLING.name,
    )?.lead;
    const overspent = Math.max(...cells.map((cell) => cell.overspent));
    return ours && lead
      ? [[String(solutions), percent(ours.solved), points(lead), `${Math.round(overspent * 100)}%`]]
      : [];
  });
  return markdownTable(
    ['Budget', DEFAULT_LATS.name, 'Lead over sampling, in points', 'Original LATS runs that overspend'],
    lines,
  );
}

export async function benchStudy(): Promise<void> {
  const { values: flags } = parseArgs({
    options: { cache: COMMON_FLAGS.cache, count: { type: 'string', default: '5000' } },
  });
  const count = positiveInteger(flags.count, 'count');
  const journal = new Journal<Pick<Row, 'cells' | 'differences'>>(join(flags.cache, 'study.jsonl'));
  const version = codeVersion();
  const rows: Row[] = [];
  for (const experiment of EXPERIMENTS) {
    for (const [budget, reference] of Object.entries(experiment.reference)) {
      const solutions = Number(budget);
      console.error(`${experiment.title}, ${experiment.steps.join('–')} steps, budget ${solutions}`);
      const figures = await journal.getOrCompute(
        JSON.stringify([version, experiment, solutions, count]),
        async () => {
          const { cells, differences } = await runRow(experiment, solutions, count);
          return { cells: cells.map((cell) => ({ ...cell, trials: [] })), differences };
        },
      );
      rows.push({ experiment, solutions, reference, ...figures });
    }
  }

  console.log(`Simulated model, ${count} problems a cell. Share solved, with the reference in brackets.`);
  for (const table of new Set(EXPERIMENTS.map((experiment) => experiment.title))) {
    console.log(`\n${table}\n\n${tableOf(rows.filter(({ experiment }) => experiment.title === table))}`);
  }
  console.log(`\n${latsTable(rows)}`);
  const fewer = Math.ceil(count / 5);
  console.log(
    `\nSeveral in flight, ${fewer} problems: the share solved, then its change in points\n\n${await inFlightTable(fewer)}`,
  );
  const gaps = rows.flatMap(({ cells, reference }) =>
    reference.map((share, arm) => Math.abs((cells[arm]?.solved.value ?? 0) - share)),
  );
  const within = gaps.filter((gap) => gap <= TOLERANCE).length;
  console.log(
    `\n${within} of ${gaps.length} cells are within ${TOLERANCE} of the reference. The largest gap is ${Math.max(...gaps).toFixed(3)}.`,
  );
}
