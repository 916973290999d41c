import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { smallButton } from '../buttons.ts';
import { errorNotice } from '../notices.ts';
import { fieldStyles, flagField } from '../setup/fields.ts';
import type { RunView } from '../state/run-view.ts';
import type { Suggested } from '../state/test-suggestions.ts';
import { StoreElement } from '../store-element.ts';

/** Offers model-written tests for a function that has none. */
@customElement('bw-test-offer')
export class TestOffer extends StoreElement {
  static override styles = [
    fieldStyles,
    css`
      section {
        padding: 10px;
        border: 1px dashed var(--line-strong);
        border-radius: 6px;
      }
      .stack {
        gap: 8px;
      }
      fieldset label {
        font: 0.8rem/1.4 var(--mono);
      }
    `,
  ];

  /** The run whose problem it is. Without one, it is the form's. */
  @property({ attribute: false }) about?: RunView;

  override render(): TemplateResult {
    return html`<section
      class="stack"
      aria-label="Model-written tests"
      tabindex="-1"
      @click=${this.keepFocus}
    >
      ${this.renderStage()}
    </section>`;
  }

  /** Each of its buttons leads to another stage, which has other buttons. */
  private readonly keepFocus = ({ target, currentTarget }: Event): void => {
    if (target instanceof HTMLButtonElement) (currentTarget as HTMLElement).focus();
  };

  private renderStage(): TemplateResult {
    const { suggestions, jobs } = this.store;
    const isOurs = suggestions.about === this.about;
    if (isOurs && suggestions.suggested) return this.renderSuggested(suggestions.suggested);
    if (isOurs && jobs.activity.kind === 'suggesting') {
      return html`<div class="beside">
          <p id="doing" class="muted" aria-live="polite">The model is writing tests.</p>
          ${smallButton('Cancel', () => jobs.command('stop'))}
        </div>
        <progress aria-labelledby="doing"></progress>`;
    }
    return html`<p class="muted">
        Without tests, nothing can check an answer. Write your own, or let the model suggest some for you to
        review.
      </p>
      <p>${this.renderAsk('Suggest tests')}</p>`;
  }

  private renderAsk(label: string): TemplateResult {
    const { store } = this;
    return html`<button
      class="small"
      ?disabled=${store.busy}
      @click=${() => store.suggestions.ask(this.about)}
    >
      ${label}
    </button>`;
  }

  private renderSuggested({ tests, fault }: Suggested): TemplateResult {
    const { suggestions } = this.store;
    const accept = html`<button
      class="small primary"
      ?disabled=${!tests.some(({ ticked }) => ticked)}
      @click=${() => suggestions.accept()}
    >
      Add the ticked tests
    </button>`;
    return html`
      ${
        tests.length === 0
          ? errorNotice(fault ?? 'The model wrote no test that could be read.')
          : html`<fieldset>
              <legend>Written by the model, and possibly wrong</legend>
              <p class="muted" role="status">
                Tick only those that you have checked. A wrong test fails right code.
              </p>
              ${tests.map((test, index) =>
                flagField({
                  id: `test-${index}`,
                  label: test.text,
                  value: test.ticked,
                  onChange: (ticked) => suggestions.tick(index, ticked),
                }),
              )}
            </fieldset>`
      }
      <div class="row">
        ${tests.length > 0 ? accept : nothing} ${this.renderAsk('Ask again')}
        ${smallButton('Dismiss', () => (suggestions.suggested = undefined))}
      </div>
    `;
  }
}
