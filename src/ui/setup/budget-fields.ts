import { html, nothing, type TemplateResult } from 'lit';
import { taskBudget, typedBudget } from '../state/form-settings.ts';
import type { TypedBudget } from '../state/form.ts';
import type { Store } from '../state/store.ts';
import { budgetName, UNIT_WORDS } from '../words.ts';
import { inputField, selectField } from './fields.ts';

/** The budget follows the task until the user changes it. */
export function budgetFields(store: Store): TemplateResult {
  const usual = taskBudget(store.form);
  const { budget: own } = store.form;
  const shown = own ?? typedBudget(usual);
  const edit = (change: Partial<TypedBudget>): void => store.edit({ budget: { ...shown, ...change } });
  const reset = html`<p>
    <button type="button" class="small" @click=${() => store.edit({ budget: undefined })}>
      Use this task’s ${budgetName(usual)}
    </button>
  </p>`;
  const bothLimits = html`<p class="muted">It stops at ${budgetName(usual)}.</p>`;
  return html`
    <div class="field">
      <div class="pair">
        ${inputField({ id: 'budget', label: 'Budget', type: 'number', value: shown.amount, onChange: (amount) => edit({ amount }) })}
        ${selectField(
          {
            id: 'unit',
            label: 'Counted in',
            value: shown.unit,
            onChange: (unit) => edit({ unit: unit as TypedBudget['unit'] }),
          },
          Object.entries(UNIT_WORDS).map(([value, label]) => ({ value, label })),
        )}
      </div>
      ${own ? reset : Object.keys(usual).length > 1 ? bothLimits : nothing}
    </div>
  `;
}
