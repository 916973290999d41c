import type { Claim, Step } from '../instrument.ts';
import type { Report } from './assertions.ts';
import type { show } from './show.ts';

/** Every value in it is spelt as JavaScript. */
export interface Failure {
  step?: number;
  call?: { text: string; returned?: string; threw?: string };
  claim?: number;
  /** Missing where the actual value is what the call returned. */
  actual?: string;
  expected?: string;
  wanted?: string;
  /** Thrown by the test, and not by the call. */
  threw?: string;
}

export interface Tally {
  passed: number;
  failed: number;
  /** The first few. */
  failures: Failure[];
  /** How many assertions are yet to be reached, and how many of those wait to be called back. */
  unreached: number;
  unanswered: number;
  /** The first step that waits so, and the first that should have run whatever the answer does. */
  waiting?: number;
  skipped?: number;
  /** A call that has not come back. */
  running?: string;
  calls: number;
  /** Something cut the tests short. */
  interrupted: boolean;
  /** The tests wait for a promise that never settles. */
  stalled?: boolean;
  /** A test that is itself at fault, as when it threw before the answer could be the cause. */
  broken?: { step?: number; reason: string };
}

export interface Recorder {
  /** The function as the tests see it: each call is noted. */
  watch(target: (...values: unknown[]) => unknown): unknown;
  begin: () => Report;
  /** How many assertions have begun. */
  begun(): number;
  /** For what a timer throws, which would end a program in Node. */
  uncaught(error: unknown): void;
  /** What the compiled tests call. */
  hooks: {
    step(id: number, act: () => unknown): unknown;
    waitFor(id: number | undefined, act: () => Promise<unknown>): Promise<unknown>;
    actual(claim: number, value: unknown): unknown;
    expected(claim: number, value: unknown): unknown;
    /** The second argument of an `assert` whose first is a result. */
    message(value: unknown): unknown;
  };
  tally(): Tally;
}

export interface Plan {
  name: string;
  steps: Pick<Step, 'asserts' | 'awaited' | 'certain' | 'standalone'>[];
  origins: Claim['origin'][];
  /** About how many characters a value is spelt in. */
  room: number;
}

export function makeRecorder(
  { name, steps, origins, room }: Plan,
  spell: typeof show,
  report: (text: string) => void,
): Recorder {
  const MAX_FAILURES = 3;
  /** Later calls are not followed as closely, so that tests with long loops stay fast. */
  const MAX_FOLLOWED = 300;

  type Call = {
    values: unknown[];
    text?: string;
    returned?: unknown;
    settled?: { value: unknown };
    threw?: { error: unknown };
  };
  type Frame = {
    id?: number;
    callsBefore: number;
    recorded?: boolean;
    claim?: number;
    call?: Call;
    actual?: unknown;
    expected?: { value: unknown };
  };

  const counts = { passed: 0, failed: 0, calls: 0, interrupted: false };
  const failures: Failure[] = [];
  const unreached = new Set(steps.flatMap(({ asserts }, id) => (asserts ? [id] : [])));
  const unanswered = new Set([...unreached].filter((id) => steps[id]?.awaited));
  const skipped = new Set([...unreached].filter((id) => steps[id]?.certain));
  const pending = new Set<Call>();
  const callOfStep = new Map<number | undefined, Call | undefined>();
  let broken: Tally['broken'];
  let begun = 0;
  let latest: Call | undefined;
  let chargedEarly: Call | undefined;
  let frame: Frame = { callsBefore: 0 };

  const textOf = (call: Call): string =>
    (call.text ??= `${name}(${spell(call.values, room).replace(/^\[|\]$/g, '')})`);
  const resultOf = (call: Call): unknown => (call.settled ? call.settled.value : call.returned);

  function tally(): Tally {
    const running = [...pending].at(-1);
    const [[waiting], [firstSkipped]] = [unanswered, skipped];
    const open = { unreached: unreached.size, unanswered: unanswered.size, waiting, skipped: firstSkipped };
    return { ...counts, ...open, failures, broken, running: running && textOf(running) };
  }

  function reportProgress(): void {
    if (counts.calls <= MAX_FOLLOWED) report(JSON.stringify(tally()));
  }

  function reach(at: Frame): void {
    at.recorded = true;
    for (const set of [unreached, unanswered, skipped]) set.delete(at.id ?? -1);
  }

  function fail(at: Frame, detail: { wanted?: string; thrown?: { error: unknown } }): void {
    reach(at);
    const call = at.call ?? latest;
    // A call that threw in a statement, and the assertion about it, are one test.
    if (call && call === chargedEarly) chargedEarly = undefined;
    else counts.failed++;
    if (call?.threw && !steps[at.id ?? -1]?.asserts) chargedEarly = call;
    const failure: Failure = { step: at.id, claim: at.claim, wanted: detail.wanted };
    // Assertions about a call that threw add nothing to the failure that says so.
    if (
      failures.length >= MAX_FAILURES ||
      (call?.threw && failures.some((each) => each.call?.text === textOf(call)))
    )
      return;
    if (call?.threw) failure.call = { text: textOf(call), threw: spell(call.threw.error, room) };
    else if (call) {
      const unawaited = at.actual instanceof Promise;
      failure.call = {
        text: textOf(call),
        returned: spell(unawaited ? call.returned : resultOf(call), room),
      };
    }
    if (detail.thrown && !(call?.threw && call.threw.error === detail.thrown.error))
      failure.threw = spell(detail.thrown.error, room);
    const direct = call && (Object.is(at.actual, call.returned) || Object.is(at.actual, resultOf(call)));
    if (at.claim !== undefined && !direct) failure.actual = spell(at.actual, room);
    if (at.expected) failure.expected = spell(at.expected.value, room);
    failures.push(failure);
  }

  function threw(at: Frame, error: unknown): void {
    const step = steps[at.id ?? -1];
    at.recorded = true;
    if (counts.calls === 0 || (step?.standalone && counts.calls === at.callsBefore)) {
      broken ??= { step: at.id, reason: `threw ${spell(error, room)} before calling ${name}` };
    }
    counts.interrupted ||= !step?.asserts;
    fail({ ...at, call: undefined }, { thrown: { error } });
  }

  const enter = (id: number | undefined): Frame => (frame = { id, callsBefore: counts.calls });

  function leave(at: Frame, outer: Frame): void {
    // An `assert` of the tests' own records nothing, and passes by not throwing.
    if (at.id !== undefined && steps[at.id]?.asserts && !at.recorded) {
      reach(at);
      counts.passed++;
      begun++;
    }
    if (counts.calls > at.callsBefore) callOfStep.set(at.id, latest);
    frame = outer;
  }

  function follow(values: unknown[], act: () => unknown): unknown {
    const call: Call = (latest = { values });
    // Spelt now, since the answer may change its arguments.
    if (++counts.calls <= MAX_FOLLOWED) textOf(call);
    else if (counts.calls === MAX_FOLLOWED + 1) report(JSON.stringify(tally()));
    pending.add(call);
    reportProgress();
    try {
      call.returned = act();
    } catch (error) {
      call.threw = { error };
      throw error;
    } finally {
      if (!(call.returned instanceof Promise)) pending.delete(call);
      reportProgress();
    }
    if (call.returned instanceof Promise) {
      const settle = (how: Partial<Call>): boolean => pending.delete((latest = Object.assign(call, how)));
      void Promise.prototype.then.call(
        call.returned,
        (value) => settle({ settled: { value } }),
        (error: unknown) => settle({ threw: { error } }),
      );
    }
    return call.returned;
  }

  return {
    tally,
    watch: (target) =>
      new Proxy(target, {
        apply: (_target, self, values: unknown[]) =>
          follow(values, () => Reflect.apply(target, self, values)),
        construct: (_target, values: unknown[]) =>
          follow(values, () => Reflect.construct(target, values)) as object,
      }),
    begin() {
      const at = frame;
      at.recorded = true;
      begun++;
      return (passed, wanted, settled) => {
        if (settled) at.actual = settled.value;
        if (!passed) return fail(at, { wanted });
        reach(at);
        counts.passed++;
      };
    },
    begun: () => begun,
    uncaught: (error) => fail({ callsBefore: counts.calls }, { thrown: { error } }),
    hooks: {
      step(id, act) {
        const outer = frame;
        const at = enter(id);
        try {
          const value = act();
          // A statement's promise, which nothing else will hear from.
          if (value instanceof Promise && value !== latest?.returned)
            value.catch((error) => threw(at, error));
          return value;
        } catch (error) {
          return threw(at, error);
        } finally {
          leave(at, outer);
        }
      },
      async waitFor(id, act) {
        const outer = frame;
        const at = enter(id);
        try {
          return await act();
        } catch (error) {
          return threw(at, error);
        } finally {
          leave(at, outer);
        }
      },
      actual(claim, value) {
        if (frame.claim !== claim) frame.expected = undefined;
        const call = counts.calls > frame.callsBefore ? latest : callOfStep.get(origins[claim] ?? -1);
        Object.assign(frame, { claim, call, actual: value });
        return value;
      },
      expected(claim, value) {
        Object.assign(frame, { claim, expected: { value } });
        return value;
      },
      message(value) {
        const isLikeResult = typeof value === typeof frame.actual && !(value instanceof Error);
        if (isLikeResult && (frame.actual || frame.actual === false)) {
          const reason = `takes ${spell(value, room)} for a message and compares nothing, so use assert.deepStrictEqual`;
          broken ??= { step: frame.id, reason };
        }
        return value;
      },
    },
  };
}
