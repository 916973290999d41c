import { html, nothing, type TemplateResult } from 'lit';
import { presetOptions } from '../state/form-settings.ts';
import { methodOf, methodsIn } from '../state/form.ts';
import type { Store } from '../state/store.ts';
import { selectField } from './fields.ts';
import { optionFields } from './option-fields.ts';

export function methodFields(store: Store): TemplateResult {
  const { method, preset } = store.form;
  const { summary, presets, standsFor } = methodOf(store.form);
  const published = Object.entries(presets).map(([value, { label }]) => ({ value, label }));
  return html`
    ${selectField(
      {
        id: 'method',
        label: 'Method',
        value: method,
        help: summary,
        onChange: (value) => store.edit({ method: value, preset: '', options: {} }),
      },
      Object.values(methodsIn(store.form)).map(({ id, label }) => ({ value: id, label })),
    )}
    ${
      published.length > 0 && standsFor === undefined
        ? selectField(
            {
              id: 'preset',
              label: 'Preset',
              value: preset,
              onChange: (value) => store.edit({ preset: value, options: {} }),
            },
            [{ value: '', label: 'Default' }, ...published],
          )
        : nothing
    }
  `;
}

export function methodOptionFields(store: Store): TemplateResult {
  const { form } = store;
  return html`
    ${optionFields({
      id: 'option',
      specs: methodOf(form).options,
      base: presetOptions(form),
      typed: form.options,
      onChange: (options) => store.edit({ options }),
    })}
    <button
      type="button"
      aria-disabled=${Object.keys(form.options).length === 0}
      @click=${() => store.edit({ options: {} })}
    >
      Reset the method
    </button>
  `;
}
