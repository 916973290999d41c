import { html, nothing, type TemplateResult } from 'lit';
import { findTask } from '../../settings.ts';
import { methodTicks, promptTicks, type Tick, typedBudgets, typedCount } from '../state/compare-form.ts';
import type { Form } from '../state/form.ts';
import type { Store } from '../state/store.ts';
import { wholeNumber } from '../words.ts';
import { flagField, inputField, selectField } from './fields.ts';

const UNITS = [
  { value: 'solutions', label: 'whole solutions' },
  { value: 'generatedTokens', label: 'generated tokens' },
];

function countField(store: Store): TemplateResult {
  const { form } = store;
  const file = store.problemSets.current;
  return inputField({
    id: 'count',
    type: 'number',
    ...(file
      ? {
          label: 'Problems',
          placeholder: `All ${wholeNumber(file.items.length)}`,
          help: `From the top of ${file.name}.`,
          value: form.comparedFromFile,
          onChange: (comparedFromFile) => store.edit({ comparedFromFile }),
        }
      : {
          label: findTask(form.task).generate ? 'Problems' : 'Repeats',
          value: typedCount(form),
          onChange: (comparedProblems) => store.edit({ comparedProblems }),
        }),
  });
}

function tickList(
  store: Store,
  legend: string,
  list: 'comparedMethods' | 'comparedPrompts',
  ticks: Tick[],
): TemplateResult {
  const set = (changed: Tick[], ticked: boolean): void =>
    store.edit({
      [list]: { ...store.form[list], ...Object.fromEntries(changed.map(({ id }) => [id, ticked])) },
    });
  const all = (label: string, ticked: boolean): TemplateResult =>
    html`<button type="button" class="small" @click=${() => set(ticks, ticked)}>${label}</button>`;
  return html`<fieldset>
    <legend>${legend}</legend>
    ${ticks.map((tick, index) =>
      flagField({
        id: `${list}-${index}`,
        label: tick.label,
        value: tick.ticked,
        onChange: (ticked) => set([tick], ticked),
      }),
    )}
    ${list === 'comparedMethods' ? html`<p class="row">${all('Tick all', true)} ${all('Tick none', false)}</p>` : nothing}
  </fieldset>`;
}

export function compareFields(store: Store): TemplateResult {
  const { form } = store;
  const wordings = promptTicks(form, store.variants.items);
  const typeBudgets = (typed: string): void =>
    store.edit({ comparedBudgets: { ...form.comparedBudgets, [form.comparedUnit]: typed } });
  const pickUnit = (unit: string): void => store.edit({ comparedUnit: unit as Form['comparedUnit'] });
  return html`
    ${countField(store)}
    <div class="pair">
      ${inputField({ id: 'budgets', label: 'Budgets', value: typedBudgets(form), onChange: typeBudgets })}
      ${selectField({ id: 'budgets-unit', label: 'Counted in', value: form.comparedUnit, onChange: pickUnit }, UNITS)}
    </div>
    ${tickList(store, 'Methods', 'comparedMethods', methodTicks(form))}
    ${wordings.length > 1 ? tickList(store, 'Prompts to compare', 'comparedPrompts', wordings) : nothing}
  `;
}
