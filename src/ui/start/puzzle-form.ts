import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { dealPuzzle, FIRST_PUZZLE, type Puzzle } from '../../lessons/first-puzzle.ts';
import { onSubmit } from '../events.ts';
import { BaseElement } from '../base-element.ts';

@customElement('bw-puzzle-form')
export class PuzzleForm extends BaseElement {
  static override styles = css`
    input {
      font-family: var(--mono);
    }
    #target {
      width: 4.5em;
    }
    #numbers {
      width: 11em;
    }
  `;

  @property({ attribute: false }) puzzle = FIRST_PUZZLE;
  @property({ attribute: false }) onSolve?: (puzzle: Puzzle) => void;

  override render(): TemplateResult {
    const input = (name: keyof Puzzle, label: string): TemplateResult =>
      html`<input
        id=${name}
        aria-label=${label}
        autocomplete="off"
        .value=${live(this.puzzle[name])}
        @input=${(event: Event) => (this.puzzle = { ...this.puzzle, [name]: (event.target as HTMLInputElement).value })}
      />`;
    return html`<form class="row" aria-label="Puzzle" @submit=${this.submit}>
      <span>Make</span> ${input('target', 'Target')} <span>from</span> ${input('numbers', 'Numbers')}
      <button class="primary">Search</button>
      <button type="button" @click=${() => this.deal(4, 24)}>Deal a hand</button>
      <button type="button" @click=${() => this.deal(5, 25 + Math.floor(Math.random() * 75))}>
        Deal five
      </button>
    </form>`;
  }

  private deal(count: number, target: number): void {
    this.onSolve?.(dealPuzzle(count, target));
  }

  private readonly submit = onSubmit(() => this.onSolve?.(this.puzzle));
}
