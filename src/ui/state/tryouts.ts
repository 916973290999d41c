import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { findTask } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import type { TryoutResult, Tryout } from '../../tasks/tryout.ts';
import { attemptToShow, isLive } from '../run/outcome.ts';
import { Survey } from '../tree/survey.ts';
import { fieldsOf, problemOf, withDraft } from './draft.ts';
import { formFor, spelling } from './form-settings.ts';
import type { RunView } from './run-view.ts';
import type { Store } from './store.ts';

/** Scoring an attempt again spends no tokens, but takes time. */
const MAX_ATTEMPTS = 100;

export const tryoutOf = ({ head }: RunView): Tryout | undefined => TASKS[head.settings.task]?.tryout;

/** The answer of a run at rest, or else the attempt that its result shows. */
export function answerToTry(view: RunView): string | undefined {
  if (!tryoutOf(view) || isLive(view)) return undefined;
  const { task, problem, taskOptions } = view.head.settings;
  // An imported run may hold a problem that cannot be read.
  if (spelling(findTask(task), problem, taskOptions) === undefined) return undefined;
  return view.head.answer ?? attemptToShow(view)?.node.answer;
}

/** Each answer once, but none that the user pruned. The one that the run chose comes first, then those that scored best. */
export function attemptsOf({ head, log }: RunView): string[] {
  const worth = (id: number): number => (id === head.best ? 2 : (log.node(id).check?.score ?? 0));
  const ranked = log.nodes.toSorted((a, b) => worth(b.id) - worth(a.id));
  const { dropped } = Survey.of(log);
  // A later repeat of a pruned answer is merged into it.
  const kept = ranked.filter(({ id, duplicateOf = id }) => !dropped[id] && !dropped[duplicateOf]);
  return [...new Set(kept.flatMap(({ answer }) => answer ?? []))].slice(0, MAX_ATTEMPTS);
}

/** Inputs that the user has tried on answers. Tests made from them are kept in the form alone, so its undo holds. */
export class Tryouts {
  private readonly results = new WeakMap<RunView, TryoutResult[]>();

  constructor(private readonly store: Store) {}

  /** The latest first. */
  of(view: RunView): TryoutResult[] {
    return this.results.get(view) ?? [];
  }

  /** Runs the answer in the sandbox. Rejects if the input cannot be read. */
  async run(view: RunView, typed: string): Promise<TryoutResult | undefined> {
    const answer = answerToTry(view);
    if (answer === undefined) return undefined;
    if (typed.length > LIMITS.problemCharacters) throw new InputError('An input may be at most 100 kB.');
    const tried = await this.store.jobs.worker.call((api) =>
      api.problems.tryOut(view.head.settings, answer, typed),
    );
    this.results.set(view, [tried, ...this.of(view).filter(({ input }) => input !== tried.input)]);
    this.store.changed();
    return tried;
  }

  /** If the form has moved on to another problem, it goes back to this run's. Throws if the test cannot be read. */
  addTest(view: RunView, { input }: TryoutResult, expected: string): void {
    const { store } = this;
    const form =
      this.problemInForm(view) === undefined ? formFor(store.form, view.head.settings) : store.form;
    const problem = tryoutOf(view)?.withTest(fieldsOf(form), input, expected);
    store.replace(withDraft(form, { problem }), 'The test was added to the problem.');
  }

  /** The form's problem, if it is the run's with changes: a test made here, or anything typed there. */
  revision(view: RunView): string | undefined {
    const { task, problem, taskOptions } = view.head.settings;
    const typed = this.problemInForm(view);
    const spelt = typed === undefined ? undefined : spelling(findTask(task), typed, taskOptions);
    return spelt === problem ? undefined : spelt;
  }

  /** Solves the form's problem, starting from the run's answers. */
  carryOn(view: RunView): Promise<void> {
    return this.store.runs.solveFrom(attemptsOf(view));
  }

  private problemInForm(view: RunView): string | undefined {
    const { form } = this.store;
    const { task, problem } = view.head.settings;
    try {
      return form.task === task && tryoutOf(view)?.areAlike(problem, problemOf(form))
        ? problemOf(form)
        : undefined;
    } catch {
      // What cannot be read is not known to be this problem.
      return undefined;
    }
  }
}
