import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { modelBadges } from '../badges.ts';
import { FocusKeeper } from '../focus-keeper.ts';
import { Pager } from '../pager.ts';
import { sharedStyles } from '../shared-styles.ts';
import type { ExperimentSummary } from '../state/compare/experiment-storage.ts';
import { StoreElement } from '../store-element.ts';
import { dateAndTime, several, shortened, wholeNumber } from '../words.ts';
import { titleOf } from './experiment-words.ts';

/** The saved experiments. It dispatches `open` once one has been opened. */
@customElement('bw-past-experiments')
export class PastExperiments extends StoreElement {
  static override styles = [
    sharedStyles,
    css`
      li {
        padding: 8px 0;
        border-top: 1px solid var(--line);
      }
      .about {
        flex: 1 1 16rem;
        min-width: 0;
        overflow-wrap: anywhere;
      }
      .notice > span {
        flex: 1 1 140px;
        overflow-wrap: anywhere;
      }
    `,
  ];

  private readonly pager = new Pager(this, 5);
  readonly focusKeeper = new FocusKeeper(this);

  override render(): TemplateResult {
    const { past } = this.store.experiments;
    return html`<section class="panel stack" aria-labelledby="title">
      <h2 id="title" tabindex="-1">Past experiments</h2>
      ${
        past.length === 0
          ? html`<p class="muted">None yet. Experiments are saved in this browser as they go.</p>`
          : html`<ul>
              ${repeat(
                this.pager.rowsOf(past),
                ({ id }) => id,
                (summary) => this.renderEntry(summary),
              )}
            </ul>`
      }
      ${this.pager.controls(past.length)} ${this.renderUndo()}
    </section>`;
  }

  private renderEntry(summary: ExperimentSummary): TemplateResult {
    const { comparisons, experiments } = this.store;
    const { id, startedAt, arms, done, total } = summary;
    const isShown = comparisons.shown?.id === id;
    const isLive = isShown && comparisons.running;
    const open = async (): Promise<void> => {
      if (comparisons.running) return;
      await comparisons.open(id);
      if (comparisons.shown?.id === id) this.dispatchEvent(new Event('open'));
    };
    const remove = async (): Promise<void> => {
      if (isLive) return;
      await comparisons.remove(summary);
      await this.updateComplete;
      if (experiments.deleted.at(-1)?.summary.id === id)
        this.renderRoot.querySelector<HTMLElement>('.notice button')?.focus();
    };
    const runs = done === total ? several(total, 'run') : `${wholeNumber(done)} of ${several(total, 'run')}`;
    return html`<li class="row" aria-current=${isShown}>
      <div class="about" id="about-${id}">
        <p>
          <strong>${titleOf(summary)}</strong> ${modelBadges(summary)}
          ${isShown ? html`<span class="badge">Shown</span>` : nothing}
        </p>
        <p class="muted">${shortened(arms.join(' · '), 110)}</p>
        <p class="muted">${dateAndTime(startedAt)} · ${runs}</p>
      </div>
      <button
        class="small"
        aria-describedby="about-${id}"
        aria-disabled=${comparisons.running}
        @click=${open}
      >
        Open
      </button>
      <button class="small" aria-describedby="about-${id}" aria-disabled=${isLive} @click=${remove}>
        Delete
      </button>
    </li>`;
  }

  private renderUndo(): TemplateResult | typeof nothing {
    const { experiments } = this.store;
    const latest = experiments.deleted.at(-1);
    if (!latest) return nothing;
    const others = experiments.deleted.length - 1;
    return html`<p class="notice plain row">
      <span role="status">
        Deleted
        ${titleOf(latest.summary)}${others > 0 ? `, and ${several(others, 'experiment')} before it` : ''}.
      </span>
      <button class="small" @click=${() => experiments.undoRemove()}>Undo</button>
    </p>`;
  }
}
