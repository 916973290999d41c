import type { Work } from './events.ts';
import type { Outcome, Search } from './method.ts';

/**
 * A method written as straight-line code. It yields work and is resumed with the outcome, or yields
 * more scripts, which run side by side, and is resumed once all of them have ended.
 */
export type Script<Returns = void> = Generator<Work | Script<unknown>[], Returns, Outcome | undefined>;

export function* request(work: Work): Script<Outcome> {
  const outcome = yield work;
  if (!outcome) throw new Error('A script was resumed without the outcome it asked for.');
  return outcome;
}

/** Being `void` too lets a plain `Script` end with `return yield* together(…)`. */
type Results<Scripts> = {
  -readonly [At in keyof Scripts]: Scripts[At] extends Script<infer Returns> ? Returns : never;
} & void;

/** Runs scripts side by side, and returns what each returned, in their order. */
export function* together<const Scripts extends readonly Script<unknown>[]>(
  scripts: Scripts,
): Script<Results<Scripts>> {
  const results: unknown[] = [];
  function* keepResult(script: Script<unknown>, index: number): Script {
    results[index] = yield* script;
  }
  if (scripts.length > 0) yield scripts.map(keepResult);
  return results as Results<Scripts>;
}

export function repeat<Returns>(
  times: number,
  script: (index: number) => Script<Returns>,
): Script<Returns>[] {
  return Array.from({ length: times }, (_, index) => script(index));
}

/** Turns a script into the ask-and-tell form that the driver speaks. */
export function scripted(main: Script, best: Search['best']): Search {
  const waiting = new Map<Work, (outcome: Outcome) => void>();
  const unasked: Work[] = [];

  function advance(script: Script<unknown>, onEnd: () => void, outcome?: Outcome): void {
    const next = script.next(outcome);
    if (next.done) {
      onEnd();
    } else if (Array.isArray(next.value)) {
      let running = next.value.length;
      const onBranchEnd = (): void => {
        if (--running === 0) advance(script, onEnd);
      };
      for (const branch of next.value) advance(branch, onBranchEnd);
    } else {
      // A copy, so that one object yielded twice makes two requests.
      const work = { ...next.value };
      unasked.push(work);
      waiting.set(work, (result) => advance(script, onEnd, result));
    }
  }

  advance(main, () => undefined);
  return {
    ask: () => unasked.splice(0),
    tell(outcome) {
      const resume = waiting.get(outcome.work);
      waiting.delete(outcome.work);
      resume?.(outcome);
    },
    best,
  };
}
