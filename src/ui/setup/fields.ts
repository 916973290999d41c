import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import type { TaskView } from '../../tasks/view.ts';
import '../editor/code-editor.ts';

interface Field<Value> {
  id: string;
  label: string;
  value: Value;
  help?: string;
  onChange: (value: Value) => void;
}

export interface Choice {
  value: string;
  label: string;
  disabled?: boolean;
  /** Choices with a group are listed under it, after those with none. */
  group?: string;
}

/** For browsers without `field-sizing`: about as many characters as fit on a line of the form. */
const LINE_LENGTH = 30;
const MAX_ROWS = 10;

export const fieldStyles = css`
  .field {
    display: grid;
    gap: 3px;
    min-width: 0;
    align-content: start;
  }
  .field .muted {
    font-size: 0.8rem;
  }
  label,
  legend {
    font-size: 0.85rem;
    font-weight: 600;
  }
  input:not([type='checkbox']),
  select {
    width: 100%;
    min-width: 0;
    height: 35px;
  }
  textarea {
    field-sizing: content;
    width: 100%;
    max-height: 18rem;
    font-size: 0.9rem;
    resize: vertical;
  }
  textarea.rows {
    min-height: 3.6rem;
    font-size: 0.82rem;
    white-space: pre;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  fieldset label {
    font-weight: 400;
  }
  label.row {
    flex-wrap: nowrap;
    min-height: 24px;
    overflow-wrap: anywhere;
  }
  .beside {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 8px;
    align-items: end;
  }
`;

const target = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

/** For a button that is about to go: hands the focus to a field of its form. */
export function focusField(event: Event, id: string): void {
  target(event).form?.querySelector<HTMLElement>(`#${id}`)?.focus();
}

function helpText({ id, help }: Pick<Field<never>, 'id' | 'help'>): TemplateResult {
  return html`<p id="${id}-help" class="muted" ?hidden=${!help}>${help}</p>`;
}

function labelled(
  field: Pick<Field<never>, 'id' | 'label' | 'help'>,
  control: TemplateResult,
): TemplateResult {
  return html`<div class="field">
    <label for=${field.id}>${field.label}</label> ${control} ${helpText(field)}
  </div>`;
}

export function inputField(
  field: Field<string> & { type?: 'url' | 'number' | 'password'; placeholder?: string },
): TemplateResult {
  const { id, value, type, placeholder, onChange } = field;
  const control = html`<input
    id=${id}
    type=${type ?? 'text'}
    step=${type === 'number' ? 'any' : nothing}
    placeholder=${placeholder ?? nothing}
    autocomplete="off"
    spellcheck="false"
    aria-describedby="${id}-help"
    .value=${live(value)}
    @input=${(event: Event) => onChange(target(event).value)}
  />`;
  return labelled(field, control);
}

function rowsFor(text: string): number {
  const lines = text.split('\n').map((line) => Math.ceil(line.length / LINE_LENGTH) || 1);
  return Math.min(
    MAX_ROWS,
    lines.reduce((sum, rows) => sum + rows),
  );
}

/**
 * Grows with its text, and with `rows` wraps no line. Ctrl+Enter submits the form; with `enterSubmits` so does
 * Enter, but not Shift+Enter.
 */
export function textField(
  field: Field<string> & { mono?: boolean; rows?: boolean; enterSubmits?: boolean },
): TemplateResult {
  const { id, value, mono, rows, enterSubmits, onChange } = field;
  const onKey = (event: KeyboardEvent): void => {
    const submits = event.ctrlKey || event.metaKey || (enterSubmits && !event.shiftKey);
    if (event.key !== 'Enter' || !submits || event.isComposing) return;
    event.preventDefault();
    target(event).form?.requestSubmit();
  };
  const control = html`<textarea
    id=${id}
    class=${rows ? 'mono rows' : mono ? 'mono' : ''}
    rows=${rowsFor(value)}
    spellcheck="false"
    aria-describedby="${id}-help"
    .value=${live(value)}
    @input=${(event: Event) => onChange(target(event).value)}
    @keydown=${onKey}
  ></textarea>`;
  return labelled(field, control);
}

export function codeField(
  { label, value, help = '', onChange }: Field<string>,
  language?: TaskView['language'],
): TemplateResult {
  const editor = html`<bw-code-editor
    .label=${label}
    .help=${help}
    .language=${language}
    .value=${live(value)}
    @edit=${({ detail }: CustomEvent<string>) => onChange(detail)}
  ></bw-code-editor>`;
  return html`${keyed(language, editor)}`;
}

export const choicesFrom = (labels: Record<string, string>): Choice[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export function selectField(field: Field<string> & { choices: Choice[] }): TemplateResult {
  const { id, value, choices, onChange } = field;
  const groups = new Set(choices.flatMap(({ group }) => group ?? []));
  const option = ({ value: own, label, disabled }: Choice): TemplateResult =>
    html`<option value=${own} .selected=${live(own === value)} ?disabled=${disabled}>${label}</option>`;
  const optionsIn = (group?: string): TemplateResult[] =>
    choices.filter((choice) => choice.group === group).map(option);
  const control = html`<select
    id=${id}
    aria-describedby="${id}-help"
    @change=${(event: Event) => onChange(target(event).value)}
  >
    ${optionsIn(undefined)}
    ${[...groups].map((group) => html`<optgroup label=${group}>${optionsIn(group)}</optgroup>`)}
  </select>`;
  return labelled(field, control);
}

export function flagField(field: Field<boolean>): TemplateResult {
  const { id, label, value, onChange } = field;
  return html`
    <div class="field">
      <label class="row">
        <input
          type="checkbox"
          aria-describedby="${id}-help"
          .checked=${live(value)}
          @change=${(event: Event) => onChange(target(event).checked)}
        />
        ${label}
      </label>
      ${helpText(field)}
    </div>
  `;
}
