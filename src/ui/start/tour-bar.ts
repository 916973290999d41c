import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { BaseElement } from '../base-element.ts';
import { TOUR } from './tour-stops.ts';

/** One stop of the tour. It is not modal, so the page under it stays in use. */
@customElement('bw-tour-bar')
export class TourBar extends BaseElement {
  static override styles = css`
    :host {
      position: sticky;
      z-index: 500;
      bottom: 12px;
      width: min(100%, 760px);
      margin: 0 auto;
    }
    section.panel {
      gap: 8px;
      border-color: var(--accent);
      box-shadow: var(--lifted);
    }
    .muted {
      flex: 1;
    }
  `;

  @property({ type: Number }) stop = 0;
  /** Called with the next stop, or with none to end the tour. */
  @property({ attribute: false }) onMove: (stop?: number) => void = () => undefined;

  override firstUpdated(): void {
    this.focusOn('.primary', { preventScroll: true });
  }

  override render(): TemplateResult {
    const { stop, onMove } = this;
    const isLast = stop === TOUR.length - 1;
    return html`<section
      class="panel stack"
      aria-label="Tour"
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && onMove()}
    >
      <div aria-live="polite">
        <h2>${TOUR[stop]?.title}</h2>
        <p>${TOUR[stop]?.text}</p>
      </div>
      <div class="row">
        <span class="muted">${stop + 1} of ${TOUR.length}</span>
        <button class="quiet" @click=${() => onMove()}>Skip</button>
        <button aria-disabled=${stop === 0} @click=${() => onMove(Math.max(0, stop - 1))}>Back</button>
        <button class="primary" @click=${() => onMove(isLast ? undefined : stop + 1)}>
          ${isLast ? 'Finish' : 'Next'}
        </button>
      </div>
    </section>`;
  }
}
