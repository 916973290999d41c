import { html, nothing, type TemplateResult } from 'lit';
import type { OptionSpec } from '../../search/options.ts';
import { findTask } from '../../settings.ts';
import type { Field } from '../../tasks/fields.ts';
import { CUSTOMISABLE_TASK, TASKS } from '../../tasks/registry.ts';
import { REPAIR_OPTIONS } from '../../tasks/repair.ts';
import type { Task } from '../../tasks/task.ts';
import '../answer-tests/test-offer.ts';
import { button } from '../buttons.ts';
import '../custom/custom-task-tools.ts';
import { customKey, draftOf, fieldsOf, problemOf, taskKey } from '../state/form/draft.ts';
import { shownWording, taskMeant } from '../state/form/form-settings.ts';
import { otherLanguage, withProblemMoved } from '../state/form/purposes.ts';
import { isWritten } from '../state/form/typed.ts';
import type { Store } from '../state/store.ts';
import '../tables/file-list.ts';
import { belowTableField } from '../tables/table-fields.ts';
import { viewOfTask } from '../task-views.ts';
import { comparedProblemFields } from './compare-fields.ts';
import { exampleButtons } from './examples.ts';
import { codeField, focusField, inputField, selectField, textField } from './fields.ts';
import { optionFields } from './option-fields.ts';
import './test-list.ts';

export function taskField({ form, customTasks }: Store): TemplateResult {
  const custom = (group: string, name: string, label = name) =>
    ({ value: customKey(name), label, group, task: CUSTOMISABLE_TASK.id, name }) as const;
  const choices = [
    ...Object.values(TASKS).map(({ id, label }) => ({ value: id, label, task: id, name: '' })),
    ...[...customTasks.saved.items.keys()].map((name) => custom('Saved tasks', name)),
    ...(form.customTask && !customTasks.chosen
      ? [custom('Saved tasks', form.customTask, `${form.customTask} (deleted)`)]
      : []),
    ...customTasks.examples.map(({ name }) => custom('Custom tasks to start from', name)),
  ];
  const onChange = (key: string): void => {
    const choice = choices.find(({ value }) => value === key);
    if (choice) customTasks.choose(choice.task, choice.name);
  };
  return selectField({ id: 'task', label: 'Task', value: taskKey(form), choices, onChange });
}

function partField(store: Store, { name, label, help, kind }: Field): TemplateResult {
  const field = {
    id: `problem-${name}`,
    label,
    help,
    value: fieldsOf(store.form)[name] ?? '',
    onChange: (typed: string) =>
      store.setup.editDraft({ problem: { ...fieldsOf(store.form), [name]: typed } }),
  };
  if (kind === 'files') return html`<bw-file-list .label=${label}></bw-file-list>`;
  if (kind === 'code') return codeField(field, viewOfTask(store.form.task).language);
  return kind === 'line'
    ? inputField(field)
    : textField({ ...field, mono: kind === 'strings', rows: kind === 'rows' });
}

function testList({ form }: Store, { name, label }: Field): TemplateResult | typeof nothing {
  const list = findTask(form.task).layout?.listTests?.[name];
  if (!list || !fieldsOf(form)[name]?.trim()) return nothing;
  return html`<bw-test-list .label=${label} .problem=${problemOf(form)} .list=${list}></bw-test-list>`;
}

function switchButton({ form, setup }: Store, task: Task): TemplateResult {
  return button(`Switch to ${task.label}`, (event) => {
    focusField(event, 'task');
    setup.replace(withProblemMoved(form, task), `The problem has moved to ${task.label}.`);
  });
}

function languageOffer(store: Store, { name }: Field): TemplateResult | typeof nothing {
  const other = otherLanguage(store.form);
  if (other?.field !== name) return nothing;
  return html`<p class="notice plain row between">
    <span role="status">This looks like a ${other.task.label}.</span> ${switchButton(store, other.task)}
  </p>`;
}

function partFields(store: Store, { fields = [], tables }: Task): unknown[] {
  // Most people bring files, which typed tables must not push out of sight.
  const place = (field: Field): number => (field === fields[0] ? 0 : field.kind === 'files' ? 1 : 2);
  return fields
    .toSorted((a, b) => place(a) - place(b))
    .map((field) => [
      partField(store, field),
      languageOffer(store, field),
      testList(store, field),
      tables ? belowTableField(store, field) : nothing,
    ]);
}

function wholeProblemField(store: Store): TemplateResult {
  const { form } = store;
  const meant = taskMeant(form);
  return html`
    ${textField({
      id: 'problem',
      label: form.task === CUSTOMISABLE_TASK.id ? 'Question' : 'Problem',
      value: problemOf(form),
      help: form.task === CUSTOMISABLE_TASK.id ? undefined : shownWording(form).instructions,
      enterSubmits: true,
      onChange: (problem) => store.setup.editDraft({ problem }),
    })}
    ${meant ? switchButton(store, meant) : nothing}
  `;
}

function taskOptionFields(store: Store, only: (spec: OptionSpec) => boolean): TemplateResult[] {
  return optionFields({
    id: 'task',
    specs: findTask(store.form.task).options,
    language: viewOfTask(store.form.task).language,
    typed: draftOf(store.form).options,
    only,
    onChange: (options) => store.setup.editDraft({ options }),
  });
}

/** The problem, where one is needed, and all else that the user writes for the task. */
export function taskInputFields(store: Store): TemplateResult {
  const task = findTask(store.form.task);
  const { id, fields } = task;
  const problem = (): TemplateResult => html`
    ${exampleButtons(store)} ${fields ? partFields(store, task) : wholeProblemField(store)}
    ${store.suggestions.isWantedByForm(store.page === 'solve' ? store.runs.view : undefined) ? html`<bw-test-offer></bw-test-offer>` : nothing}
  `;
  return html`
    ${store.page === 'compare' ? comparedProblemFields(store, problem) : problem()}
    ${taskOptionFields(store, isWritten)}
    ${id === CUSTOMISABLE_TASK.id ? html`<bw-custom-task-tools></bw-custom-task-tools>` : nothing}
  `;
}

const isForFiles = (spec: OptionSpec): boolean => spec === REPAIR_OPTIONS.repair;

/** Compare has no fold for its problem file, so there these are among the other settings. */
export const problemFileFields = (store: Store): TemplateResult[] => taskOptionFields(store, isForFiles);

const isSetting = ({ page }: Store, spec: OptionSpec): boolean =>
  !isWritten(spec) && (page === 'compare' || !isForFiles(spec));

export const taskSettingFields = (store: Store): TemplateResult[] =>
  taskOptionFields(store, (spec) => isSetting(store, spec));

export function changedTaskSettings(store: Store): number {
  const { options } = draftOf(store.form);
  return Object.entries(findTask(store.form.task).options).filter(
    ([name, spec]) =>
      String(options[name] ?? spec.default) !== String(spec.default) && isSetting(store, spec),
  ).length;
}
