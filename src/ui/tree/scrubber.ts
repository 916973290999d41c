import { css, html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { RunView } from '../state/run-view.ts';
import { ViewElement } from '../view-element.ts';
import { wholeNumber } from '../words.ts';
import { captionOf } from './caption.ts';
import { iconButton, iconStyles } from './icons.ts';
import { prefersReducedMotion } from './stage.ts';

/** A whole replay takes this long, unless its moments are so few that each would outstay the second figure. */
const REPLAY_MS = 12_000;
const LONGEST_MOMENT_MS = 1500;
const SHORTEST_TICK_MS = 50;

/** Moves a view through its run's moments, by hand or by the clock. */
@customElement('bw-scrubber')
export class Scrubber extends ViewElement {
  static override styles = [
    iconStyles,
    css`
      .row {
        flex-wrap: nowrap;
        gap: 4px;
      }
      input {
        flex: 1;
        min-width: 0;
        margin: 0 6px;
        padding: 0;
        height: 28px;
        border: 0;
        accent-color: var(--accent);
      }
      .count {
        font-variant-numeric: tabular-nums;
        white-space: nowrap;
        text-align: right;
        font-size: 0.78rem;
      }
      p {
        margin-top: 6px;
        height: 2lh;
        overflow: hidden;
        font-size: 0.85rem;
        overflow-wrap: anywhere;
      }
      @container (max-width: 480px) {
        p {
          height: 3lh;
        }
        .count {
          display: none;
        }
      }
    `,
  ];

  @property({ type: Boolean }) autoplay = false;

  @state() private timer?: ReturnType<typeof setInterval>;
  private awaitingSight?: IntersectionObserver;
  /** The view that a replay was started on without the user asking. */
  private autoplayed?: RunView;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.startAutoplay();
  }

  override disconnectedCallback(): void {
    this.endAutoplay();
    super.disconnectedCallback();
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('view') || changed.has('autoplay')) this.startAutoplay();
  }

  override render(): TemplateResult {
    const { moment, timeline, shown, replaying } = this.view;
    const { last } = timeline;
    const event = timeline.eventAt(moment);
    const caption = event ? captionOf(event, shown) : '';
    const isPlaying = this.timer !== undefined;
    const count = `${wholeNumber(moment)} of ${wholeNumber(last)}`;
    return html`<div class="row" role="group" aria-label="Replay">
        ${iconButton(isPlaying ? 'pause' : 'play', isPlaying ? 'Pause the replay' : 'Play the replay', () => this.toggle())}
        ${iconButton('back', 'One moment back', () => this.goTo(moment - 1), moment === 0)}
        ${iconButton('forward', 'One moment forward', () => this.goTo(moment + 1), !replaying)}
        ${iconButton('end', 'Skip to the end', () => this.goTo(Infinity), !replaying)}
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext=${isPlaying || !replaying ? count : `${count}. ${caption}`}
          max=${last}
          .value=${String(moment)}
          @input=${({ target }: Event) => this.goTo((target as HTMLInputElement).valueAsNumber)}
        />
        <span class="muted count" aria-hidden="true">${count}</span>
      </div>
      <p class="caption">${caption}</p>`;
  }

  toggle(): void {
    const wasPlaying = this.timer !== undefined;
    this.pause();
    if (!wasPlaying) this.play();
  }

  goTo(moment: number): void {
    this.pause();
    this.view.seek(moment);
  }

  pause(): void {
    clearInterval(this.timer);
    this.awaitingSight?.disconnect();
    this.timer = this.autoplayed = undefined;
  }

  private play(): void {
    const { view } = this;
    if (!view.replaying) view.seek(0);
    const [from, startedAt] = [view.moment, performance.now()];
    const momentMs = Math.min(LONGEST_MOMENT_MS, REPLAY_MS / view.timeline.last);
    const tick = (): void => {
      if (view.replaying) view.seek(from + Math.round((performance.now() - startedAt) / momentMs));
      if (!view.replaying) this.pause();
    };
    this.timer = setInterval(tick, Math.max(SHORTEST_TICK_MS, momentMs));
  }

  /** A run is not left half shown by a replay that nobody asked for. */
  private endAutoplay(): void {
    this.autoplayed?.seek(Infinity);
    this.pause();
  }

  /** Out of sight, the whole run stays on show until the scrubber's tree is scrolled to. */
  private startAutoplay(): void {
    this.endAutoplay();
    if (!this.autoplay || prefersReducedMotion()) return;
    const { view } = this;
    view.seek(0);
    this.autoplayed = view;
    this.awaitingSight = new IntersectionObserver((entries) => {
      if (!entries.at(-1)?.isIntersecting) return view.seek(Infinity);
      this.awaitingSight?.disconnect();
      this.play();
    });
    this.awaitingSight.observe(this.parentElement ?? this);
  }
}
