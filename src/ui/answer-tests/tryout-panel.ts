import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { clipped, messageOf } from '../../errors.ts';
import type { Tryout, TryoutResult } from '../../tasks/tryout.ts';
import { button, smallButton } from '../buttons.ts';
import { onSubmit } from '../events.ts';
import { errorNotice } from '../notices.ts';
import { fieldStyles, inputField } from '../setup/fields.ts';
import type { RunView } from '../state/run-view.ts';
import { attemptsOf, tryoutOf } from '../state/tryouts.ts';
import { StoreElement } from '../store-element.ts';

const INPUT_LENGTH = 300;

/** Tries an answer on new inputs, and turns a wrong result into a test. Nothing runs until the user asks. */
@customElement('bw-tryout-panel')
export class TryoutPanel extends StoreElement {
  static override styles = [
    fieldStyles,
    css`
      section.stack {
        gap: 8px;
        padding: 12px;
        border: 1px solid var(--line);
        border-radius: 8px;
      }
      form {
        display: grid;
        grid-template-columns: minmax(0, 32rem) auto;
        justify-content: start;
        align-items: center;
        gap: 3px 8px;
      }
      form .field {
        display: contents;
      }
      form :is(label, p) {
        grid-column: 1 / -1;
      }
      form button {
        grid-area: 2 / 2;
      }
      input {
        font: 0.875rem var(--mono);
      }
      li.stack {
        gap: 6px;
        padding: 6px 0;
        border-top: 1px solid var(--line);
      }
      .tried {
        font-size: 0.85rem;
        overflow-wrap: anywhere;
      }
      .failed {
        color: var(--bad);
      }
    `,
  ];

  @property({ attribute: false }) view!: RunView;
  @property() answer = '';
  @state() private typed = '';
  @state() private fault?: string;
  @state() private announced = '';
  /** The input whose right result is being typed. */
  @state() private correction?: { input: string; expected: string; fault?: string };

  override render(): TemplateResult | typeof nothing {
    const { view, store } = this;
    const tryout = tryoutOf(view);
    if (!tryout) return nothing;
    const results = view.tryouts;
    const revision = store.tryouts.revision(view);
    const isNewTest = ({ input }: TryoutResult): boolean =>
      revision !== undefined &&
      tryout.hasTest(revision, input) &&
      !tryout.hasTest(view.head.settings.problem, input);
    return html`<section class="stack" aria-label="Try the answer">
      <form novalidate @submit=${this.onTry}>
        ${inputField({ id: 'input', label: 'Try another input', help: tryout.inputHelp(view.head.settings.problem), value: this.typed, onChange: (typed) => (this.typed = typed) })}
        <button>Try</button>
      </form>
      ${errorNotice(this.fault)}
      <p class="unseen" aria-live="polite">${this.announced}</p>
      <ul aria-label="Inputs tried" ?hidden=${results.length === 0}>
        ${repeat(
          results,
          ({ input }) => input,
          (tried) => this.renderResult(tryout, tried, isNewTest(tried)),
        )}
      </ul>
      ${revision === undefined ? nothing : this.renderContinue()}
    </section>`;
  }

  private renderResult(tryout: Tryout, tried: TryoutResult, isTest: boolean): TemplateResult {
    const { input, result, failed } = tried;
    const correction = this.correction?.input === input ? this.correction : undefined;
    const offers = tryout.results
      ?.filter((other) => other !== result)
      .map((other) => smallButton(`It should be: ${other}`, () => this.addTest(tried, other))) ?? [
      smallButton(correction ? 'Leave it' : 'That is wrong', () => this.toggleCorrection(input)),
    ];
    return html`<li class="stack">
      <div class="row between">
        <span class="tried">
          <span class="mono">${clipped(input, INPUT_LENGTH)}</span> →
          <strong class=${failed ? 'failed' : 'mono'}>${result}</strong>
        </span>
        <span class="row">${isTest ? html`<span class="badge">Now a test</span>` : offers}</span>
      </div>
      ${correction && !isTest ? this.renderCorrection(tryout, tried, correction) : nothing}
    </li>`;
  }

  private renderCorrection(
    tryout: Tryout,
    tried: TryoutResult,
    { expected, fault }: NonNullable<TryoutPanel['correction']>,
  ): TemplateResult {
    const onChange = (typed: string): void =>
      void (this.correction = { input: tried.input, expected: typed });
    return html`<form novalidate @submit=${onSubmit(() => this.addTest(tried, expected))}>
        ${inputField({ id: 'expected', label: 'It should be', help: tryout.resultHelp, value: expected, onChange })}
        <button>Add as a test</button>
      </form>
      ${errorNotice(fault)}`;
  }

  private renderContinue(): TemplateResult {
    const { store, view } = this;
    const solve = (): Promise<void> => store.runs.solveFrom(attemptsOf(view));
    return html`<div class="row">
      ${button('Continue with the new tests', solve, { look: 'primary', unavailable: store.busy, describedBy: 'continue-help' })}
      <span id="continue-help" class="muted">The attempts so far are scored again first.</span>
    </div>`;
  }

  private readonly onTry = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    this.fault = undefined;
    try {
      const { result } = await this.store.tryouts.run(this.view, this.answer, this.typed);
      this.announced = `Result: ${clipped(result, INPUT_LENGTH)}`;
    } catch (error) {
      this.fault = messageOf(error);
    }
  };

  private async toggleCorrection(input: string): Promise<void> {
    this.correction = this.correction?.input === input ? undefined : { input, expected: '' };
    await this.updateComplete;
    this.focusOn('#expected');
  }

  private async addTest(tried: TryoutResult, expected: string): Promise<void> {
    try {
      this.store.tryouts.addTest(this.view, tried, expected);
    } catch (error) {
      if (this.correction) this.correction = { ...this.correction, fault: messageOf(error) };
      else this.fault = messageOf(error);
      return;
    }
    this.correction = undefined;
    await this.updateComplete;
    this.focusOn('.primary');
  }
}
