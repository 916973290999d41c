import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { findTask } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import type { Tryout, TryoutResult } from '../../tasks/tryout.ts';
import { fieldsOf, problemOf, withDraft } from './form/draft.ts';
import { formFor, canonicalProblem } from './form/form-settings.ts';
import { ifReadable } from './form/if-readable.ts';
import type { Jobs } from './jobs.ts';
import type { RunView } from './run-view.ts';
import type { Setup } from './setup.ts';

/** Scoring an attempt again spends no tokens, but takes time. */
const MAX_ATTEMPTS = 100;

export const tryoutOf = ({ head }: RunView): Tryout | undefined => TASKS[head.settings.task]?.tryout;

/** Each answer once, but none that the user pruned. The one that the run chose comes first, then those that scored best. */
export function attemptsOf({ head, log }: RunView): string[] {
  const worth = (id: number): number => (id === head.best ? 2 : (log.node(id).check?.score ?? 0));
  const ranked = log.nodes.toSorted((a, b) => worth(b.id) - worth(a.id));
  const isPruned = (id: number): boolean => log.steered && log.path(id).some((node) => node.prunedByUser);
  // A later repeat of a pruned answer is merged into it.
  const kept = ranked.filter(({ id, duplicateOf = id }) => !isPruned(id) && !isPruned(duplicateOf));
  return [...new Set(kept.flatMap(({ answer }) => answer ?? []))].slice(0, MAX_ATTEMPTS);
}

/** Tries answers on the user's inputs. Tests made from them are kept in the form alone, so its undo holds. */
export class Tryouts {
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

  /** If the form has moved on to another problem, it goes back to this run's. Throws if the test cannot be read. */
  addTest(view: RunView, { input }: TryoutResult, expected: string): void {
    const { setup } = this;
    const form =
      this.problemInForm(view) === undefined ? formFor(setup.form, view.head.settings) : setup.form;
    const problem = tryoutOf(view)?.withTest(fieldsOf(form), input, expected);
    setup.replace(withDraft(form, { problem }), 'The test was added to the problem.');
  }

  /** The form's problem, if it is the run's with changes: a test made here, or anything typed there. */
  revision(view: RunView): string | undefined {
    const { task, problem, taskOptions } = view.head.settings;
    const typed = this.problemInForm(view);
    const canonical = typed === undefined ? undefined : canonicalProblem(findTask(task), typed, taskOptions);
    return canonical === problem ? undefined : canonical;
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
