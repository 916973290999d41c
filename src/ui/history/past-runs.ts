import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { RunSummary } from '../../runs/store.ts';
import { errorNotice } from '../notices.ts';
import { sharedStyles } from '../shared-styles.ts';
import { StoreElement } from '../store-element.ts';
import { methodName, modelNames, moment, several, shortened, STATUS_WORDS } from '../words.ts';

const title = ({ settings }: RunSummary): string => shortened(settings.problem, 80);

@customElement('bw-past-runs')
export class PastRuns extends StoreElement {
  static override styles = [
    sharedStyles,
    css`
      ul {
        list-style: none;
        margin: 0 -8px;
        padding: 2px;
        max-height: 420px;
        overflow-y: auto;
      }
      li {
        display: flex;
        align-items: start;
      }
      li button {
        border-color: transparent;
        background: none;
      }
      .open {
        flex: 1;
        min-width: 0;
        display: grid;
        gap: 2px;
        padding: 6px;
        text-align: left;
      }
      .open[aria-current='true'] {
        background: var(--sunken);
      }
      .open .row {
        flex-wrap: nowrap;
        min-width: 0;
      }
      .problem {
        font-size: 0.9rem;
        overflow: hidden;
        white-space: nowrap;
        text-overflow: ellipsis;
      }
      .open .muted {
        font-size: 0.78rem;
      }
    `,
  ];

  override render(): TemplateResult {
    const { history } = this.store;
    return html`
      <section class="panel stack" aria-labelledby="title">
        <h2 id="title">Past runs</h2>
        ${errorNotice(history.fault)}
        ${
          history.deleted
            ? html`<p class="row muted" role="status">
                Deleted ${title(history.deleted.summary)}.
                <button class="small" @click=${() => history.undoRemove()}>Undo</button>
              </p>`
            : nothing
        }
        ${
          history.runs.length === 0
            ? html`<p class="muted">None yet. Runs are saved in this browser only.</p>`
            : html`<ul>
                ${repeat(
                  history.runs,
                  ({ id }) => id,
                  (summary) => this.renderRun(summary),
                )}
              </ul>`
        }
      </section>
    `;
  }

  private renderRun(summary: RunSummary): TemplateResult {
    const { store } = this;
    const { id, settings, status, spent, savedAt } = summary;
    return html`
      <li>
        <button
          class="open"
          aria-current=${store.runs.view?.id === id}
          ?disabled=${store.busy}
          @click=${() => store.runs.open(() => store.history.open(summary))}
        >
          <span class="row">
            <span class="problem">${title(summary)}</span>
            <span class="badge ${status}">${STATUS_WORDS[status]}</span>
          </span>
          <span class="muted">${methodName(settings)} · ${modelNames(settings)}</span>
          <span class="muted">${several(spent.steps, 'step')} · ${moment(savedAt)}</span>
        </button>
        <button
          aria-label="Delete ${title(summary)}"
          title="Delete"
          ?disabled=${store.busy}
          @click=${() => store.history.remove(summary)}
        >
          ×
        </button>
      </li>
    `;
  }
}
