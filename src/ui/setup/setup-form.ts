import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { findTask } from '../../settings.ts';
import '../problems/problem-file.ts';
import '../prompts/prompt-editor.ts';
import { errorNotice } from '../notices.ts';
import { sharedStyles } from '../shared-styles.ts';
import { taskKey } from '../state/draft.ts';
import { validSettings } from '../state/form-settings.ts';
import { SAME_MODEL } from '../state/model-form.ts';
import type { Store } from '../state/store.ts';
import { StoreElement } from '../store-element.ts';
import { forecast, pathWords } from '../models/model-words.ts';
import { budgetFields } from './budget-fields.ts';
import { compareFields } from './compare-fields.ts';
import { fieldStyles, inputField } from './fields.ts';
import { methodFields, methodOptionFields } from './method-fields.ts';
import { modelFields, modelOptionFields } from './model-fields.ts';
import {
  changedTaskSettings,
  isWritten,
  taskField,
  taskInputFields,
  taskSettingFields,
} from './task-fields.ts';

interface Action {
  label: string;
  start: (store: Store) => Promise<void>;
}

const ACTIONS: Record<'solve' | 'compare' | 'speed', Action> = {
  solve: { label: 'Solve', start: (store) => store.runs.solve() },
  compare: { label: 'Compare', start: (store) => store.comparisons.start() },
  speed: { label: 'Time it both ways', start: (store) => store.models.measureSpeed() },
};

const actionOf = ({ page }: Store): Action =>
  ACTIONS[page === 'compare' || page === 'speed' ? page : 'solve'];

@customElement('bw-setup-form')
export class SetupForm extends StoreElement {
  static override styles = [
    sharedStyles,
    fieldStyles,
    css`
      .examples {
        gap: 5px;
      }
      .examples button {
        padding: 2px 6px;
        font-size: 0.76rem;
        border-color: var(--line);
        max-width: 100%;
        overflow: hidden;
        white-space: nowrap;
        text-overflow: ellipsis;
      }
      .pair {
        display: grid;
        grid-template-columns: 2fr 3fr;
        gap: 8px;
      }
      .notice.stack {
        gap: 6px;
        justify-items: start;
      }
      .actions {
        position: sticky;
        z-index: 300;
        bottom: 0;
        gap: 8px;
        margin: -8px 0;
        padding: 8px 0;
        background: var(--panel);
      }
      .primary {
        flex: 1;
      }
    `,
  ];

  override render(): TemplateResult {
    const { store } = this;
    const { form, displaced } = store;
    const { error } = store.jobs;
    const oneSearch = store.page !== 'compare';
    const changed =
      changedTaskSettings(form) +
      (oneSearch ? Object.keys(form.options).length : 0) +
      Number(form.evaluator.choice !== SAME_MODEL);
    // Keyed, so that no editor takes one task's undo history to another.
    return html`
      <form class="panel stack" novalidate aria-label="Set-up" @submit=${this.onSubmit}>
        ${taskField(store)} ${keyed(taskKey(form), taskInputFields(store))}
        <bw-problem-file></bw-problem-file>
        ${modelFields(store, 'model')}
        ${oneSearch ? [methodFields(store), budgetFields(store)] : compareFields(store)}
        ${this.renderForecast()} ${keyed(form.task, html`<bw-prompt-editor></bw-prompt-editor>`)}
        <details>
          <summary>More settings${changed > 0 ? ` (${changed} changed)` : ''}</summary>
          <div class="stack">
            ${inputField({ id: 'seed', label: 'Seed', type: 'number', value: form.seed, help: 'Another seed gives another search.', onChange: (seed) => store.edit({ seed }) })}
            ${taskSettingFields(store)} ${modelOptionFields(store, 'model')}
            ${modelFields(store, 'evaluator')} ${modelOptionFields(store, 'evaluator')}
            ${oneSearch ? methodOptionFields(store) : nothing}
          </div>
        </details>
        <div class="actions stack">
          ${errorNotice(error)}
          ${
            displaced
              ? html`<p class="beside muted">
                  <span>${displaced.by}</span>
                  <button
                    type="button"
                    class="small"
                    aria-label="Undo the change to the form"
                    @click=${() => store.undoReplace()}
                  >
                    Undo
                  </button>
                </p>`
              : nothing
          }
          <div class="row">
            <button class="primary" ?disabled=${store.busy}>${actionOf(store).label}</button>
            <button
              type="button"
              ?hidden=${store.page !== 'solve'}
              ?disabled=${store.busy}
              @click=${() => store.runs.solve({ paused: true })}
            >
              Start paused
            </button>
          </div>
        </div>
      </form>
    `;
  }

  override updated(): void {
    const { fields, options } = findTask(this.store.form.task);
    this.toggleAttribute('wide', fields !== undefined || Object.values(options).some(isWritten));
  }

  private renderForecast(): TemplateResult | typeof nothing {
    const { store } = this;
    const settings = store.gpu && validSettings(store.form, store.gpu);
    const report = settings && store.jobs.reportOn(settings.model, store.form.model.fastPath);
    if (!report || store.page === 'speed') return nothing;
    return html`<p class="muted">
      ${store.page === 'solve' ? forecast(settings, report) : pathWords(report)}
    </p>`;
  }

  private readonly onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    void actionOf(this.store).start(this.store);
  };
}
