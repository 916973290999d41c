// Calls to try functions on: those in the description, and the user's own with one argument changed.
import { Verbatim } from '../code/further/calls.ts';
import { isRecord, mutationsOf } from '../code/further/mutations.ts';
import { traitsOf } from '../code/further/traits.ts';
import type { FurtherInput } from '../prober.ts';
import type { PythonProblem } from './problem.ts';
import { limitsOf, runJob } from './run.ts';
import { callsIn, masked } from './source.ts';

const MAX_INPUTS = 100;
const MAX_SEEDS = 4;
const MAX_LANDMARKS = 6;
/** A blind change may break a rule of the description. */
const MUTATED = 0.5;

/** An argument, as `as_json` in harness/calls.py writes it. */
type Written =
  number | string | boolean | Written[] | { entries: Record<string, Written> } | { source: string };

function valueOf(written: Written): unknown {
  if (typeof written !== 'object') return written;
  if (Array.isArray(written)) return written.map(valueOf);
  if ('source' in written) return new Verbatim(written.source);
  return Object.fromEntries(Object.entries(written.entries).map(([key, item]) => [key, valueOf(item)]));
}

function spelt(value: unknown): string {
  if (value instanceof Verbatim) return value.source;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(spelt).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${spelt(key)}: ${spelt(item)}`);
  return `{${entries.join(', ')}}`;
}

export async function furtherCalls(
  problem: PythonProblem,
  rivals: readonly string[],
): Promise<FurtherInput[]> {
  const { name, tests, docstring, description } = problem;
  const tested = callsIn(`${tests}\n${docstring}`, name);
  const calls = [...tested, ...callsIn(description, name)];
  const ran = await runJob<(Written[] | null)[]>(problem, { action: 'read', calls }, limitsOf({}));
  const read = ('result' in ran && ran.result ? ran.result : []).map((call) => call?.map(valueOf));
  const own = read.filter((call) => call !== undefined);
  const spell = (call: unknown[]): string => `${name}(${call.map(spelt).join(', ')})`;

  const numbers = new Set(rivals.flatMap((rival) => masked(rival).match(/\b\d{1,9}\b/g) ?? []).map(Number));
  const landmarks = {
    numbers: [...numbers].filter((number) => number > 2).slice(0, MAX_LANDMARKS),
    strings: [],
  };
  const mutated = own.slice(0, MAX_SEEDS).flatMap((call) =>
    call.flatMap((argument, place) =>
      mutationsOf(argument, landmarks).map(([kind, value]) => ({
        kind: `${place} ${kind}`,
        call: call.with(place, value),
        oddness: MUTATED,
      })),
    ),
  );
  const written = own.map((call, index) => ({ kind: `written ${index}`, call, oddness: 0 }));
  const usual = new Set(own.flatMap((call) => [...traitsOf(call)]));
  const known = new Set(read.slice(0, tested.length).map((call) => call && spell(call)));
  const inputs = [...written, ...mutated].flatMap(({ kind, call, oddness }) => {
    const text = spell(call);
    if (known.has(text)) return [];
    known.add(text);
    return { kind, text, oddness: oddness + [...traitsOf(call)].filter((trait) => !usual.has(trait)).length };
  });
  return inputs.sort((a, b) => a.oddness - b.oddness).slice(0, MAX_INPUTS);
}
