import { html, nothing, type TemplateResult } from 'lit';
import { MAX_SEED } from '../../search/random.ts';
import { findTask } from '../../settings.ts';
import { splitFields } from '../../tasks/fields.ts';
import type { Task } from '../../tasks/task.ts';
import { smallButton } from '../buttons.ts';
import { withDraft } from '../state/form/draft.ts';
import { shownOptions, canonicalProblem } from '../state/form/form-settings.ts';
import type { Store } from '../state/store.ts';
import { shortened } from '../words.ts';

const LABEL_LENGTH = 28;

function subjectOf({ fields, testWriter }: Task, problem: string): string {
  if (testWriter) return testWriter.read(problem).name;
  return fields ? (Object.values(splitFields(fields, problem)).find(Boolean) ?? '') : problem;
}

function openingWords(text: string): string {
  const [clause = ''] = text.split(/[.,:;](?:\s|$)/, 1);
  return shortened(clause, LABEL_LENGTH).replace(/(?: (?:a|an|and|for|in|of|that|the|to|with))+…$/, '…');
}

/** A function's name, or the opening words. Where all open alike, the words after that. */
function exampleLabels(task: Task, examples: readonly string[]): string[] {
  const subjects = examples.map((problem) => subjectOf(task, problem));
  const labels = subjects.map(openingWords);
  if (new Set(labels).size === labels.length) return labels;
  const words = subjects.map((text) => text.split(/\s+/));
  const shared = words[0]?.findIndex((word, at) => words.some((others) => others[at] !== word)) ?? 0;
  return words.map((own) => shortened(own.slice(Math.max(0, shared)).join(' '), LABEL_LENGTH));
}

export function exampleButtons(store: Store): TemplateResult {
  const task = findTask(store.form.task);
  const options = shownOptions(store.form);
  // With five numbers a puzzle, the examples of four would only give an error.
  const fits = (problem: string): boolean =>
    !task.generate || canonicalProblem(task, problem, options) !== undefined;
  const examples = (store.customTasks.chosen ?? task).examples.filter(fits);
  const labels = exampleLabels(task, examples);
  const use = (problem = ''): void =>
    store.setup.replace(withDraft(store.form, { problem }), 'The form holds an example.');
  const random = (): void => use(task.generate?.(1, Math.floor(Math.random() * MAX_SEED), options)[0]);
  const exampleButton = (problem: string, index: number): TemplateResult =>
    smallButton(labels[index] ?? '', () => use(problem), { title: shortened(problem, 300) });
  const clear = (): void =>
    store.setup.replace(withDraft(store.form, { problem: '' }), 'The problem was cleared.');
  return html`<div class="beside">
    <div class="row examples" role="group" aria-label="Examples">
      <span class="muted" aria-hidden="true">Examples:</span>
      ${examples.map(exampleButton)} ${task.generate ? smallButton('Random', random) : nothing}
    </div>
    ${task.fields ? smallButton('Clear', clear, { name: 'Clear the problem' }) : nothing}
  </div>`;
}
