import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { answersIn } from '../../questions/probe.ts';
import { problemAfter } from '../../questions/replies.ts';
import type { RunSettings } from '../../runs/run.ts';
import { findTask } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import { type Marks, type Tryout, tryoutFor, type TryoutResult } from '../../tasks/tryout.ts';
import { fieldsOf, problemOf, withDraft } from './form/draft.ts';
import { formFor, canonicalProblem } from './form/form-settings.ts';
import { ifReadable } from './form/if-readable.ts';
import type { Jobs } from './jobs.ts';
import type { RunView } from './run-view.ts';
import type { Setup } from './setup.ts';

/** Scoring an attempt again spends no tokens, but takes time. */
const MAX_ATTEMPTS = 100;

/** Nothing for an imported run whose tests cannot be read. */
export function tryoutOf({ head: { settings } }: RunView): Tryout | undefined {
  const tryout = TASKS[settings.task]?.tryout;
  return tryout && ifReadable(() => tryoutFor(tryout, settings.problem));
}

/** A run's views ask at every render, and each reply has the tests compiled again. */
const latestSettings = new WeakMap<RunView, { replies: number; settings: RunSettings }>();

/** The run's settings, with the tests that its replies added. An imported run may hold one that cannot be read. */
export function settingsNow(view: RunView): RunSettings {
  const { questions } = view.log;
  const latest = latestSettings.get(view);
  if (latest?.replies === questions.length) return latest.settings;
  const first = view.head.settings;
  const problem = ifReadable(() => problemAfter(findTask(first.task), first.problem, questions));
  const settings = { ...first, problem: problem ?? first.problem };
  latestSettings.set(view, { replies: questions.length, settings });
  return settings;
}

/** Each answer once, but none that the user pruned. The one that the run chose comes first, then those that scored best. */
export function attemptsOf({ head, log }: RunView): string[] {
  const worth = (id: number): number => (id === head.best ? 2 : (log.node(id).check?.score ?? 0));
  const ranked = answersIn(log).sort((a, b) => worth(b.id) - worth(a.id));
  return [...new Set(ranked.flatMap(({ answer }) => answer ?? []))].slice(0, MAX_ATTEMPTS);
}

/** Tries answers on the user's inputs. Tests made from them are kept in the form alone, so its undo holds. */
export class Tryouts {
  private pasted?: { problem: string; text: string };

  constructor(
    private readonly setup: Setup,
    private readonly jobs: Jobs,
  ) {}

  /** Runs the answer in the sandbox. Rejects if the input cannot be read. */
  async run(view: RunView, answer: string, typed: string): Promise<TryoutResult> {
    if (typed.length > LIMITS.problemCharacters) throw new InputError('An input may be at most 100 kB.');
    const result = await this.jobs.worker.call((api) =>
      api.problems.tryOut(view.head.settings, answer, typed),
    );
    view.tryouts = [result, ...view.tryouts.filter(({ input }) => input !== result.input)];
    return result;
  }

  /** Finds the answer's matches in the sandbox. Rejects if the text is too long, or the answer too slow. */
  mark(view: RunView, answer: string, text: string): Promise<Marks> {
    return this.jobs.worker.call((api) => api.problems.mark(view.head.settings, answer, text));
  }

  paste(view: RunView, text: string): void {
    this.pasted = { problem: view.head.settings.problem, text };
  }

  /** A pasted text stays while the problem gains tests, so that the next answer is tried on it too. */
  pastedFor(view: RunView): string {
    const { pasted } = this;
    const isAlike =
      pasted && ifReadable(() => tryoutOf(view)?.areAlike(pasted.problem, view.head.settings.problem));
    return isAlike ? pasted.text : '';
  }

  /** If the form has moved on to another problem, it goes back to this run's. Throws if the test cannot be read. */
  addTest(view: RunView, input: string, expected: string): void {
    const { setup } = this;
    const form = this.problemInForm(view) === undefined ? formFor(setup.form, settingsNow(view)) : setup.form;
    const problem = tryoutOf(view)?.withTest(fieldsOf(form), input, expected);
    setup.replace(withDraft(form, { problem }), 'The test was added to the problem.');
  }

  /** The form's problem, if it is the run's with changes: a test made here, or anything typed there. */
  revision(view: RunView): string | undefined {
    const { task, problem, taskOptions } = settingsNow(view);
    const typed = this.problemInForm(view);
    const canonical = typed === undefined ? undefined : canonicalProblem(findTask(task), typed, taskOptions);
    return canonical === canonicalProblem(findTask(task), problem, taskOptions) ? undefined : canonical;
  }

  private problemInForm(view: RunView): string | undefined {
    const { form } = this.setup;
    const { task, problem } = view.head.settings;
    if (form.task !== task) return undefined;
    const typed = problemOf(form);
    // What cannot be read is not known to be this problem.
    return ifReadable(() => tryoutOf(view)?.areAlike(problem, typed)) ? typed : undefined;
  }
}
