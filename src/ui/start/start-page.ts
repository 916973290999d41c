import { Task, TaskStatus } from '@lit/task';
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { loadRecording } from '../recordings/load.ts';
import { exampleCard, loadFault } from '../recordings/shown-run.ts';
import { hrefOf } from '../route.ts';
import { sharedStyles } from '../shared-styles.ts';
import '../tree/run-explorer.ts';
import { type Example, EXAMPLES, FIRST_EXAMPLE } from './examples.ts';
import './tour-bar.ts';
import { TOUR, type TourStop } from './tour-stops.ts';

/** The first screen: what Branchwork is, and a recorded search in the real views. */
@customElement('bw-start-page')
export class StartPage extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      .hero {
        display: flex;
        flex-wrap: wrap;
        gap: 12px 40px;
        align-items: center;
        justify-content: space-between;
        padding: 2px 0 4px;
      }
      .pitch {
        flex: 1 1 460px;
        gap: 6px;
      }
      .pitch h2 {
        font-size: clamp(1.4rem, 1rem + 1.4vw, 2rem);
        line-height: 1.15;
        letter-spacing: -0.025em;
      }
      .pitch p {
        max-width: 76ch;
        color: var(--muted);
      }
      .hero .row > * {
        padding: 9px 14px;
      }
      .examples {
        flex-wrap: nowrap;
        margin: -4px;
        padding: 4px;
        overflow-x: auto;
        white-space: nowrap;
      }
      .placeholder {
        min-height: 70vh;
      }
      .toured {
        border-radius: var(--radius);
        outline: 3px solid var(--accent);
        outline-offset: 3px;
        scroll-margin: 16px 0 170px;
      }
    `,
  ];

  @property({ attribute: false }) query = new URLSearchParams();
  @state() private example = FIRST_EXAMPLE;
  /** Unset unless the tour is on. */
  @state() private stop?: number;

  private readonly recording = new Task(this, {
    args: () => [this.example] as const,
    task: async ([{ id, caption }]) => ({ view: await loadRecording(id), caption }),
  });
  private shownStop?: TourStop;

  private get tourStop(): TourStop | undefined {
    return this.stop === undefined ? undefined : TOUR[this.stop];
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('query') && this.query.has('tour')) this.startTour();
  }

  override render(): TemplateResult {
    const { recording, tourStop } = this;
    const { view, caption } = (recording.error === undefined && recording.value) || {};
    const lit = (part: TourStop['about']): string => (tourStop?.about === part ? 'toured' : '');
    return html`<div class="stack">
      <section class="hero" aria-labelledby="pitch">
        <div class="pitch stack">
          <h2 id="pitch">A small model misses in one try. Let it search.</h2>
          <p>
            Branchwork runs a language model in your browser, tries many lines of thought, and checks the
            answer. There is no server and no key, and your problem stays on your device.
          </p>
        </div>
        <div class="row ${lit('actions')}">
          <a class="button primary" href=${hrefOf('solve')}>Solve your own</a>
          <button id="tour" @click=${this.startTour}>Take the tour</button>
        </div>
      </section>
      <div class="row examples" role="group" aria-labelledby="examples">
        <span class="muted" id="examples">Recordings:</span>
        ${EXAMPLES.map(
          (example) =>
            html`<button
              class="chip"
              aria-pressed=${example === this.example}
              @click=${() => this.show(example)}
            >
              ${example.label}
            </button>`,
        )}
      </div>
      ${loadFault(recording.error, () => recording.run())}
      ${
        view
          ? html`<div class=${lit('result')}>${exampleCard(view, caption)}</div>
              <div class=${lit('tree')}>
                ${keyed(!tourStop, html`<bw-run-explorer ?autoplay=${!tourStop} .view=${view}></bw-run-explorer>`)}
              </div>`
          : html`<div class="placeholder"></div>`
      }
      ${tourStop ? html`<bw-tour-bar .stop=${this.stop} .onMove=${this.moveTour}></bw-tour-bar>` : nothing}
    </div>`;
  }

  override updated(): void {
    const { tourStop } = this;
    const view = this.recording.value?.view;
    if (!view || this.recording.status !== TaskStatus.COMPLETE || tourStop === this.shownStop) return;
    this.shownStop = tourStop;
    const node = tourStop?.node?.(view);
    if (node !== undefined) view.select(node);
    this.renderRoot.querySelector('.toured')?.scrollIntoView({ block: 'nearest' });
  }

  private show(example: Example): void {
    this.example = example;
    this.stop = undefined;
  }

  private readonly startTour = (): void => {
    this.example = FIRST_EXAMPLE;
    this.stop = 0;
  };

  private readonly moveTour = (stop?: number): void => {
    this.stop = stop;
    if (stop === undefined) this.renderRoot.querySelector<HTMLElement>('#tour')?.focus();
  };
}
