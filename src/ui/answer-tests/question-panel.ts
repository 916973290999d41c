import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf } from '../../errors.ts';
import type { Question } from '../../search/events.ts';
import { TOO_SLOW } from '../../tasks/prober.ts';
import type { Tryout } from '../../tasks/tryout.ts';
import { button, smallButton } from '../buttons.ts';
import { errorNotice } from '../notices.ts';
import type { RunView } from '../state/run-view.ts';
import { tryoutOf } from '../state/tryouts.ts';
import { StoreElement } from '../store-element.ts';
import { panelStyles } from './panel-styles.ts';
import './right-result.ts';

/** Asks about the input that best splits the answers or, where they agree, shows a few of their results. */
@customElement('bw-question-panel')
export class QuestionPanel extends StoreElement {
  static override styles = [
    panelStyles,
    css`
      section.asking {
        border-color: var(--accent);
      }
      .mono {
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
      li .mono {
        font-size: 0.85rem;
      }
      .mono button {
        max-width: 100%;
        font-family: inherit;
        white-space: inherit;
      }
      span.mono.row {
        white-space: normal;
      }
    `,
  ];

  @property({ attribute: false }) view!: RunView;
  /** The input whose right result is being typed. */
  @state() private correcting?: string;
  @state() private fault?: string;

  override render(): TemplateResult | typeof nothing {
    const tryout = tryoutOf(this.view);
    const questions = this.view.log.probe?.questions ?? [];
    const [first] = questions;
    if (!tryout || !first) return nothing;
    return first.outputs.length > 1
      ? this.renderQuestion(tryout, first)
      : this.renderResults(tryout, questions);
  }

  private renderQuestion(tryout: Tryout, { input, outputs }: Question): TemplateResult {
    const options = { unavailable: this.store.busy, describedBy: 'question' };
    const choices = outputs.filter((output) => output !== TOO_SLOW);
    return html`<section class="stack asking" aria-label="Question">
      <h3 id="question">What should <span class="mono">${input}</span> give?</h3>
      <div class="row">
        <span class="row mono"
          >${choices.map((output) => button(output, () => this.choose(input, output), options))}</span
        >
        ${tryout.results ? nothing : button('Something else', () => this.toggle(input), options)}
        ${button('Doesn’t matter', () => this.choose(input), options)}
      </div>
      ${this.renderCorrection(tryout, input)} ${errorNotice(this.fault)}
      <p class="muted">Your reply becomes a test. If no answer passes it, the search goes on.</p>
    </section>`;
  }

  private renderResults(tryout: Tryout, questions: readonly Question[]): TemplateResult {
    const row = ({ input, outputs: [output = ''] }: Question): TemplateResult => {
      const other = tryout.results?.find((result) => result !== output);
      const named = (label: string, onClick: () => void): TemplateResult =>
        smallButton(label, onClick, {
          name: `${label}: ${input} gives ${output}`,
          unavailable: this.store.busy,
        });
      return html`<li class="stack">
        <div class="row between">
          <span><span class="mono">${input}</span> → <strong class="mono">${output}</strong></span>
          <span class="row">
            ${named('Right', () => this.choose(input, output))}
            ${named('Wrong', () => (other ? this.choose(input, other) : this.toggle(input)))}
          </span>
        </div>
        ${this.renderCorrection(tryout, input)}
      </li>`;
    };
    return html`<section class="stack" aria-label="Outputs to check">
      <h3>Are these results right?</h3>
      <ul>
        ${questions.map(row)}
      </ul>
      ${errorNotice(this.fault)}
      <p class="muted">Each reply becomes a test. If no answer passes it, the search goes on.</p>
    </section>`;
  }

  private renderCorrection({ resultHelp }: Tryout, input: string): TemplateResult | typeof nothing {
    if (this.correcting !== input) return nothing;
    const reply = (expected: string): void => this.store.runs.reply(this.view, { input, expected });
    return html`<bw-right-result .help=${resultHelp} .onResult=${reply}></bw-right-result>`;
  }

  private toggle(input: string): void {
    this.correcting = this.correcting === input ? undefined : input;
  }

  private choose(input: string, expected?: string): void {
    try {
      this.store.runs.reply(this.view, { input, expected });
    } catch (error) {
      this.fault = messageOf(error);
    }
  }
}
