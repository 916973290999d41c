// What the form of a task about tables has beside its fields.
import { html, nothing, type TemplateResult } from 'lit';
import type { Field } from '../../tasks/fields.ts';
import { smallButton } from '../buttons.ts';
import { focusField } from '../setup/fields.ts';
import { fieldsOf, withDraft } from '../state/form/draft.ts';
import { expectsOtherRows } from '../state/form/table-form.ts';
import type { Store } from '../state/store.ts';
import './shown-to-model.ts';
import './table-summaries.ts';

/** The expected rows are far below the question, and would fail every query for a new one. */
function otherRowsNotice({ form, runs, setup }: Store): TemplateResult | typeof nothing {
  if (!expectsOtherRows(form, runs.view?.head.settings.problem)) return nothing;
  const clear = (event: Event): void => {
    focusField(event, 'problem-question');
    const problem = { ...fieldsOf(form), expected: '' };
    setup.replace(withDraft(form, { problem }), 'The expected rows were cleared.');
  };
  return html`<p class="notice row between">
    <span role="status">The expected rows are still those of the earlier question.</span>
    ${smallButton('Clear them', clear, { name: 'Clear them: the expected rows' })}
  </p>`;
}

export function belowTableField(store: Store, { name }: Field): TemplateResult | typeof nothing {
  if (name === 'question') return otherRowsNotice(store);
  if (name === 'tables') return html`<bw-table-summaries></bw-table-summaries>`;
  return name === 'expected' ? html`<bw-shown-to-model></bw-shown-to-model>` : nothing;
}
