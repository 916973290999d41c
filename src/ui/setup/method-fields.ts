import { html, nothing, type TemplateResult } from 'lit';
import { isForkable } from '../../methods/forking.ts';
import type { World } from '../../search/world.ts';
import { button } from '../buttons.ts';
import { presetOptions, worldOf } from '../state/form/form-settings.ts';
import { type Form, methodOf, methodsIn } from '../state/form/form.ts';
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

/** The options that act on some problems only. */
const ACTS_ON: Record<string, (world: World) => boolean> = {
  rewrites: ({ original }) => original?.canRewrite === true,
  forks: isForkable,
};

/** One that was changed stays in sight, since its value could refuse a run. */
function idleOptions(form: Form): string[] {
  const world = worldOf(form);
  return Object.entries(ACTS_ON).flatMap(([name, actsOn]) =>
    name in form.options || (world && actsOn(world)) ? [] : name,
  );
}

export function methodOptionFields(setup: Setup): TemplateResult {
  const { form } = setup;
  const specs = methodOf(form).options;
  const idle = Object.keys(ACTS_ON).some((name) => name in specs) ? idleOptions(form) : [];
  return html`
    ${optionFields({
      id: 'option',
      specs,
      only: (spec) => !idle.some((name) => specs[name] === spec),
      base: presetOptions(form),
      typed: form.options,
      onChange: (options) => setup.edit({ options }),
    })}
    ${button('Reset the method', () => setup.edit({ options: {} }), { unavailable: Object.keys(form.options).length === 0 })}
  `;
}
