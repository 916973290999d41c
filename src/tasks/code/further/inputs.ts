// Calls to try functions on: those that the model wrote, and the user's own with one argument changed.
import { simple } from 'acorn-walk';
import { tryParse } from '../../javascript-syntax.ts';
import type { FurtherInput, Leads } from '../../prober.ts';
import { compileTests } from '../compile-tests.ts';
import type { CodeProblem } from '../problem.ts';
import { withoutTypes } from '../typescript.ts';
import { type Call, callsInCode, callsInProse, spell } from './calls.ts';
import { type Landmarks, mutationsOf } from './mutations.ts';
import { traitsOf } from './traits.ts';

const MAX_INPUTS = 100;
const MAX_SEEDS = 4;
/** In characters. */
const MAX_CALL = 300;
const MAX_LANDMARKS = 6;
/** A blind change may break a rule of the description, which the model has at least read. */
const MUTATED = 0.5;

function landmarksIn(answers: readonly string[]): Landmarks {
  const values = new Set<unknown>();
  for (const program of answers.flatMap((answer) => tryParse(withoutTypes(answer)) ?? []))
    simple(program, { Literal: ({ value }) => void values.add(value) });
  const [numbers, strings] = [
    [...values].filter((value): value is number => typeof value === 'number' && value > 2),
    [...values].filter((value): value is string => typeof value === 'string' && value.length < 8),
  ];
  return { numbers: numbers.slice(0, MAX_LANDMARKS), strings: strings.slice(0, MAX_LANDMARKS) };
}

/** One of each kind comes before a second of any. */
function inTurns(inputs: FurtherInput[]): FurtherInput[] {
  const counts = new Map<string, number>();
  return inputs
    .map((input) => {
      const turn = counts.get(input.kind) ?? 0;
      counts.set(input.kind, turn + 1);
      return { input, turn };
    })
    .sort((a, b) => a.turn - b.turn || a.input.oddness - b.input.oddness)
    .map(({ input }) => input);
}

export function furtherCalls(problem: CodeProblem, { rivals, written }: Leads): FurtherInput[] {
  const { name, description } = problem;
  const tested = callsInCode(compileTests(problem).code, name);
  const [described, byModel] = [callsInProse(description, name), callsInProse(written.join('\n'), name)];
  const own = [...tested, ...described];
  const usual = new Set((own.length > 0 ? own : byModel).flatMap((call) => [...traitsOf(call)]));
  const isShort = (call: Call): boolean => spell(name, call).length <= MAX_CALL;
  const seeds = new Map(
    [...own.slice(0, MAX_SEEDS - 1), ...byModel, ...own]
      .filter(isShort)
      .map((call) => [spell(name, call), call]),
  );
  const landmarks = landmarksIn(rivals);
  const mutated = [...seeds.values()].slice(0, MAX_SEEDS).flatMap((call) =>
    call.flatMap((argument, place) =>
      mutationsOf(argument, landmarks).map(([kind, value]) => ({
        kind: `${place} ${kind}`,
        call: call.with(place, value),
        oddness: MUTATED,
      })),
    ),
  );
  const given = [...described, ...byModel].map((call, index) => ({
    kind: `written ${index}`,
    call,
    oddness: 0,
  }));
  const known = new Set(tested.map((call) => spell(name, call)));
  const inputs = [...given, ...mutated].flatMap(({ kind, call, oddness }) => {
    const text = spell(name, call);
    if (known.has(text) || text.length > MAX_CALL) return [];
    known.add(text);
    return { kind, text, oddness: oddness + [...traitsOf(call)].filter((trait) => !usual.has(trait)).length };
  });
  return inTurns(inputs).slice(0, MAX_INPUTS);
}
