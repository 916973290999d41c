// Feeds each parser damaged inputs. docs/internals/shipping.md describes the flags.
import { parseArgs } from 'node:util';
import { lookUp } from '../../src/search/options.ts';
import { positiveInteger, runCommand } from '../flags.ts';
import { markdownTable } from '../table.ts';
import { Dice } from './dice.ts';
import type { Failure, Job } from './protocol.ts';
import { TARGETS } from './targets.ts';
import { fuzz } from './watch.ts';

const HANG_MS = 10_000;
const MAX_SHOWN = 20;

function report({ target, seed }: Job, { index, stretch, cause }: Failure): void {
  const input = JSON.stringify(TARGETS[target]?.make(new Dice(seed, index, stretch)));
  const flags = `--target ${target} --seed ${seed} --input ${index + 1}${stretch > 0 ? ` --stretch ${stretch}` : ''}`;
  const brief = input.replace(
    /(.{1,200}?)\1{50,}/g,
    (run, piece: string) => `«${piece}»×${run.length / piece.length}`,
  );
  console.log(`npm run fuzz -- ${flags}\n${cause.split('\n', 4).join('\n')}\n${brief}\n`);
}

runCommand(async () => {
  const { values } = parseArgs({
    options: {
      target: { type: 'string', multiple: true, default: Object.keys(TARGETS) },
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '100000' },
      input: { type: 'string' },
      stretch: { type: 'string' },
    },
  });
  for (const target of values.target) lookUp(TARGETS, target, 'target');
  const settings = {
    module: new URL('targets.ts', import.meta.url).href,
    seed: positiveInteger(values.seed, 'seed'),
    from: positiveInteger(values.input ?? '1', 'input') - 1,
    count: values.input === undefined ? positiveInteger(values.count, 'count') : 1,
    stretch: values.stretch === undefined ? 0 : positiveInteger(values.stretch, 'stretch'),
  };
  const rows: string[][] = [];
  for (const target of values.target) {
    const job = { ...settings, target };
    const { read, accepted, failures } = await fuzz(job, HANG_MS);
    const byCause = new Map(failures.map((failure) => [failure.cause.split('\n', 2).join(), failure]));
    for (const failure of [...byCause.values()].slice(0, MAX_SHOWN)) report(job, failure);
    if (failures.length > 0) process.exitCode = 1;
    rows.push([
      target,
      String(read),
      `${Math.round((100 * accepted) / (read || 1))}%`,
      String(failures.length),
    ]);
  }
  console.log(markdownTable(['Target', 'Inputs', 'Accepted', 'Failures'], rows));
});
