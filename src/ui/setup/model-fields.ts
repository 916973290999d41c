import { html, nothing, type TemplateResult } from 'lit';
import type { FormField, ModelForm } from '../../models/backend.ts';
import type { Role } from '../../search/roles.ts';
import { findTask } from '../../settings.ts';
import { backendFor, canUse, OFFERED, offerFor, SAME_MODEL } from '../state/form/model-form.ts';
import type { Store } from '../state/store.ts';
import { ROLE_WORDS } from '../words.ts';
import { type Choice, flagField, inputField, selectField } from './fields.ts';
import { modelAdvice } from './model-advice.ts';

function edit(store: Store, role: Role, change: Partial<ModelForm>): void {
  store.setup.edit({ [role]: { ...store.form[role], ...change } });
}

const named = (role: Role, label: string): string =>
  role === 'model' ? label : `${ROLE_WORDS[role].label}’s ${label.charAt(0).toLowerCase()}${label.slice(1)}`;

function modelChoices({ form, gpu, models: { inventory } }: Store, role: Role): Choice[] {
  const [task, device, chosen] = [findTask(form.task), { gpu, inventory }, form[role].choice];
  const offered = OFFERED.flatMap((backend) => {
    // The chosen one stays in the list even when its files are gone, or the picker would show another model.
    const choices = new Set([...backend.form.choices(device), chosen]);
    return [...choices].flatMap((value) => {
      const label = backend.form.offer(value, device)?.label;
      return label === undefined ? [] : { value, label, disabled: !canUse(value, task, gpu) };
    });
  });
  return role === 'model' ? offered : [{ value: SAME_MODEL, label: 'The model itself' }, ...offered];
}

function control(
  store: Store,
  role: Role,
  { name, label, type, placeholder, help }: FormField,
): TemplateResult {
  const value = store.form[role][name] ?? '';
  const field = {
    id: `${role}-${name}`,
    label: named(role, label),
    help,
    onChange: (typed: string | boolean) => edit(store, role, { [name]: typed }),
  };
  return typeof value === 'boolean'
    ? flagField({ ...field, value })
    : inputField({ ...field, value, placeholder, type: type === 'number' ? type : undefined });
}

function controls(store: Store, role: Role, inFold: boolean): TemplateResult[] {
  const form = store.form[role];
  return (offerFor(form.choice)?.fields ?? [])
    .filter(({ folded = false, shown }) => folded === inFold && (shown?.(form, role, store.gpu) ?? true))
    .map((field) => control(store, role, field));
}

const keyField = (store: Store, role: Role): TemplateResult =>
  inputField({
    id: `${role}-key`,
    label: named(role, 'Key'),
    type: 'password',
    placeholder: 'If needed; never saved',
    value: store.setup.keys[role] ?? '',
    onChange: (value) => (store.setup.keys[role] = value.trim()),
  });

/** These have good defaults, and so can be folded away. */
export const modelOptionFields = (store: Store, role: Role): TemplateResult[] => controls(store, role, true);

export function modelFields(store: Store, role: Role): TemplateResult {
  const { choice } = store.form[role];
  const { label, help } = ROLE_WORDS[role];
  return html`
    ${selectField({
      id: role,
      label,
      value: choice,
      help: offerFor(choice, { gpu: store.gpu })?.help ?? help,
      choices: modelChoices(store, role),
      onChange: (value) => edit(store, role, { choice: value }),
    })}
    ${role === 'model' ? modelAdvice(store.setup) : nothing} ${controls(store, role, false)}
    ${backendFor(choice)?.form.takesKey ? keyField(store, role) : nothing}
  `;
}
