import { html, nothing, type TemplateResult } from 'lit';
import { button } from '../buttons.ts';
import { presetOptions } from '../state/form/form-settings.ts';
import { methodOf, methodsIn } from '../state/form/form.ts';
import type { Setup } from '../state/setup.ts';
import { selectField } from './fields.ts';
import { optionFields } from './option-fields.ts';

export function methodFields(setup: Setup): TemplateResult {
  const { method, preset } = setup.form;
  const { summary, presets, standsFor } = methodOf(setup.form);
  const published = Object.entries(presets).map(([value, { label }]) => ({ value, label }));
  const methodField = selectField({
    id: 'method',
    label: 'Method',
    value: method,
    help: summary,
    choices: Object.values(methodsIn(setup.form)).map(({ id, label }) => ({ value: id, label })),
    onChange: (value) => setup.edit({ method: value, preset: '', options: {} }),
  });
  const presetField = selectField({
    id: 'preset',
    label: 'Preset',
    value: preset,
    choices: [{ value: '', label: 'Default' }, ...published],
    onChange: (value) => setup.edit({ preset: value, options: {} }),
  });
  return html`${methodField} ${published.length > 0 && standsFor === undefined ? presetField : nothing}`;
}

export function methodOptionFields(setup: Setup): TemplateResult {
  const { form } = setup;
  return html`
    ${optionFields({
      id: 'option',
      specs: methodOf(form).options,
      base: presetOptions(form),
      typed: form.options,
      onChange: (options) => setup.edit({ options }),
    })}
    ${button('Reset the method', () => setup.edit({ options: {} }), { unavailable: Object.keys(form.options).length === 0 })}
  `;
}
