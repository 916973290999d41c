import { html, type TemplateResult } from 'lit';
import { smallButton } from '../buttons.ts';
import { textField } from '../setup/fields.ts';
import type { TypedTemplate } from '../state/form/typed-prompts.ts';

type Edit = (change: Partial<TypedTemplate>) => void;

function exampleFields({ examples }: TypedTemplate, edit: Edit): TemplateResult[] {
  return examples.map(([state, reply], index) => {
    const name = `Example ${index + 1}`;
    const type = (example: [string, string]): void => edit({ examples: examples.with(index, example) });
    return html`<div class="stack example">
      ${textField({ id: `state-${index}`, label: `${name}: state`, value: state, mono: true, onChange: (text) => type([text, reply]) })}
      ${textField({ id: `reply-${index}`, label: `${name}: reply`, value: reply, mono: true, onChange: (text) => type([state, text]) })}
      <p>
        ${smallButton(`Remove ${name.toLowerCase()}`, () => edit({ examples: examples.toSpliced(index, 1) }))}
      </p>
    </div>`;
  });
}

/** One control for each part of a template, in the order in which the model reads them. */
export function templateFields(template: TypedTemplate, edit: Edit): TemplateResult {
  const part = (id: 'system' | 'question' | 'stop', label: string, help?: string): TemplateResult =>
    textField({ id, label, help, value: template[id], mono: true, onChange: (text) => edit({ [id]: text }) });
  return html`
    ${part('system', 'System text')}
    ${part('question', 'Question text', '{state} stands for the problem, or for how far it has got.')}
    <details>
      <summary>Worked examples (${template.examples.length})</summary>
      <div class="stack">
        ${exampleFields(template, edit)}
        <p>${smallButton('Add an example', () => edit({ examples: [...template.examples, ['', '']] }))}</p>
      </div>
    </details>
    ${part('stop', 'Stop strings', 'A reply ends before any of these. Up to 4, one a line. Use double quotes for spaces and line breaks, as in "\\n\\n".')}
  `;
}
