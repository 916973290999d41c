import type { TemplateResult } from 'lit';
import type { Options, OptionSpec, OptionSpecs } from '../../search/options.ts';
import type { TaskView } from '../../tasks/view.ts';
import { relevantOptions, type TypedOptions } from '../state/form/typed.ts';
import { choicesFrom, codeField, flagField, inputField, selectField, textField } from './fields.ts';

export interface OptionGroup {
  id: string;
  specs: OptionSpecs;
  /** Values that replace the defaults, before the user's own. */
  base?: Options;
  typed: TypedOptions;
  /** Which of the options belong in this place. By default, all. */
  only?: (spec: OptionSpec) => boolean;
  language?: TaskView['language'];
  onChange: (typed: TypedOptions) => void;
}

/** One control for each option that a method or a task declares. */
export function optionFields(group: OptionGroup): TemplateResult[] {
  const { id, specs, base, typed, only, language, onChange } = group;
  const values = { ...base, ...typed };
  const shown = Object.entries(relevantOptions(specs, values)).filter(([, spec]) => only?.(spec) ?? true);
  return shown.map(([name, spec]) => {
    const value = values[name] ?? spec.default;
    const field = {
      id: `${id}-${name}`,
      label: spec.label,
      help: spec.help,
      value: String(value),
      onChange: (changed: string | boolean) => onChange({ ...typed, [name]: changed }),
    };
    if (spec.kind === 'flag') return flagField({ ...field, value: value === true });
    if (spec.kind === 'text') return textField(field);
    if (spec.kind === 'code') return codeField(field, language);
    if (spec.kind !== 'choice') return inputField({ ...field, type: 'number' });
    return selectField({ ...field, choices: choicesFrom(spec.choices) });
  });
}
