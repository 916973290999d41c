import { messageOf } from '../../errors.ts';
import type { RunSettings } from '../../runs/run.ts';
import { deriveSeed } from '../../search/random.ts';
import { CODE_FIELDS, readCodeProblem } from '../../tasks/code/problem.ts';
import { code } from '../../tasks/code/task.ts';
import { splitFields } from '../../tasks/fields.ts';
import { fieldsOf, problemOf, withDraft } from './draft.ts';
import { settingsFrom } from './form-settings.ts';
import { withTask } from './form.ts';
import { LOAD_CANCELLED } from './jobs.ts';
import type { RunView } from './run-view.ts';
import type { Store } from './store.ts';

export interface Suggested {
  problem: string;
  tests: { text: string; ticked: boolean }[];
  fault?: string;
}

/** A `code` run is unverified only when no assertion ran. */
export const lacksTests = ({ head }: RunView): boolean =>
  head.settings.task === code.id && head.status === 'unverified';

/** Nothing while the text is not a problem that can be read. */
function parts(problem: string): { name: string; tests: string } | undefined {
  try {
    return readCodeProblem(problem);
  } catch {
    return undefined;
  }
}

/** Tests that the model writes. Only `accept` puts any in the form, and only those that the user ticked. */
export class TestSuggestions {
  /** The run that the latest request was about. Unset if it was about the form. */
  about?: RunView;
  suggested?: Suggested;
  private asked = 0;

  constructor(private readonly store: Store) {}

  /** Whether the form has a function with no tests, and the result on screen is not offering them already. */
  get wantedByForm(): boolean {
    const {
      form,
      page,
      runs: { view },
    } = this.store;
    if (form.task !== code.id) return false;
    if (this.suggested && !this.about) return true;
    const offeredByResult =
      page === 'solve' && view && lacksTests(view) && this.isInForm(view.head.settings.problem);
    return !offeredByResult && parts(problemOf(form))?.tests === '';
  }

  ask(about?: RunView): Promise<void> {
    const { store } = this;
    const work = async (): Promise<void> => {
      this.about = about;
      this.suggested = undefined;
      const settings = about?.head.settings ?? settingsFrom(store.form, await store.probe);
      if (await store.jobs.mayLoad({ model: settings.model })) this.suggested = await this.write(settings);
    };
    return store.jobs.occupy(work, { kind: 'suggesting' });
  }

  tick(test: Suggested['tests'][number], ticked: boolean): void {
    test.ticked = ticked;
    this.store.changed();
  }

  /** Adds to the form's tests. If the form has moved on to another function, it goes back to this one. */
  accept(): void {
    const { store, suggested } = this;
    if (!suggested) return;
    const fields = this.isInForm(suggested.problem)
      ? fieldsOf(store.form)
      : splitFields(CODE_FIELDS, suggested.problem);
    const accepted = suggested.tests.filter(({ ticked }) => ticked).map(({ text }) => text);
    const tests = [fields.tests?.trimEnd(), ...accepted].filter(Boolean).join('\n');
    this.suggested = undefined;
    store.replace(
      withDraft(withTask(store.form, code.id), { problem: { ...fields, tests } }),
      'The ticked tests were added to Tests.',
    );
  }

  dismiss(): void {
    this.suggested = undefined;
    this.store.changed();
  }

  private async write(settings: RunSettings): Promise<Suggested | undefined> {
    const { store } = this;
    const { problem } = settings;
    // Asking again should give other tests.
    const seeded = { ...settings, seed: deriveSeed(settings.seed, this.asked++) };
    try {
      const texts = await store.jobs.worker.follow(store.jobs.showProgress, (api, listener) =>
        api.problems.suggestTests(seeded, store.accessFor({ model: seeded.model }), listener),
      );
      return texts && { problem, tests: texts.map((text) => ({ text, ticked: false })) };
    } catch (error) {
      if (error === LOAD_CANCELLED) throw error;
      return { problem, tests: [], fault: messageOf(error) };
    }
  }

  private isInForm(problem: string): boolean {
    const { form } = this.store;
    return form.task === code.id && parts(problemOf(form))?.name === parts(problem)?.name;
  }
}
