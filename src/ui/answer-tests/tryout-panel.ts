import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { clipped, messageOf } from '../../errors.ts';
import type { Tryout, TryoutResult } from '../../tasks/tryout.ts';
import { button, smallButton } from '../buttons.ts';
import { errorNotice } from '../notices.ts';
import { fieldStyles, inputField } from '../setup/fields.ts';
import type { RunView } from '../state/run-view.ts';
import { attemptsOf, settingsNow, tryoutOf } from '../state/tryouts.ts';
import { StoreElement } from '../store-element.ts';
import { panelStyles } from './panel-styles.ts';
import { oneLineForm } from './right-result.ts';

const INPUT_LENGTH = 300;

/** Tries an answer on new inputs, and turns a wrong result into a test. Nothing runs until the user asks. */
@customElement('bw-tryout-panel')
export class TryoutPanel extends StoreElement {
  static override styles = [
    fieldStyles,
    oneLineForm,
    panelStyles,
    css`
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
  @state() private correcting?: string;

  override render(): TemplateResult | typeof nothing {
    const { view, store } = this;
    const tryout = tryoutOf(view);
    if (!tryout) return nothing;
    const results = view.tryouts;
    const revision = store.tryouts.revision(view);
    const isNewTest = ({ input }: TryoutResult): boolean =>
      revision !== undefined &&
      tryout.hasTest(revision, input) &&
      !tryout.hasTest(settingsNow(view).problem, input);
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
    const isCorrected = this.correcting === input;
    const offers = tryout.results
      ?.filter((other) => other !== result)
      .map((other) => smallButton(`It should be: ${other}`, () => this.addTest(tried, other))) ?? [
      smallButton(
        isCorrected ? 'Leave it' : 'That is wrong',
        () => (this.correcting = isCorrected ? undefined : input),
      ),
    ];
    return html`<li class="stack">
      <div class="row between">
        <span class="tried">
          <span class="mono">${clipped(input, INPUT_LENGTH)}</span> →
          <strong class=${failed ? 'failed' : 'mono'}>${result}</strong>
        </span>
        <span class="row">${isTest ? html`<span class="badge">Now a test</span>` : offers}</span>
      </div>
      ${isCorrected && !isTest ? html`<bw-right-result .help=${tryout.resultHelp} .onResult=${(expected: string) => this.addTest(tried, expected)}></bw-right-result>` : nothing}
    </li>`;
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

  private addTest(tried: TryoutResult, expected: string): void {
    this.store.tryouts.addTest(this.view, tried.input, expected);
    this.correcting = undefined;
    void this.updateComplete.then(() => this.focusOn('.primary'));
  }
}
