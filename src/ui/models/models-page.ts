import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { folderAt } from '../../models/webllm/folder-address.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import { figureList } from '../figure-list.ts';
import { dialogStyles } from '../setup/consent-dialog.ts';
import { sharedStyles } from '../shared-styles.ts';
import type { StockItem } from '../state/model-stock.ts';
import { StoreElement } from '../store-element.ts';
import { byteSize, modelName } from '../words.ts';
import { addModelCard } from './add-model.ts';
import './loading-panel.ts';
import { cardStyles, modelCard } from './model-card.ts';

const WITHOUT_GPU = [
  {
    choice: 'endpoint',
    name: 'A server',
    about: html`Any OpenAI-compatible server, such as llama.cpp or Ollama, does every task, with models too
      large for a tab. Your prompts are sent to it. In a copy of Branchwork, <code>npm run model</code> starts
      one.`,
  },
  {
    choice: 'simulated',
    name: 'The simulated model',
    about: `A formula that errs as small models do, on chain arithmetic only. It is instant, so it suits
      comparing methods. It describes no real model.`,
  },
  {
    choice: 'blind',
    name: 'The blind search',
    about: `Picks legal steps at random, for Game of 24 and regular expressions. It is the control that shows
      what a model adds.`,
  },
];

function verdict(gpu: GpuSupport): TemplateResult {
  if (!gpu.available) {
    return html`<p class="notice">
      ${gpu.reason} ${gpu.remedy} You can still use a server, the simulated model and the blind search, and
      replay any saved run.
    </p>`;
  }
  if (gpu.software) {
    return html`<p class="notice">
      This adapter is software, not a GPU. A listed model may take a minute for each token on it.
    </p>`;
  }
  return html`<p class="muted">
    The adapter meets WebLLM’s limits. A browser does not tell how much GPU memory is free, so only loading a
    model shows that it fits.
  </p>`;
}

@customElement('bw-models-page')
export class ModelsPage extends StoreElement {
  static override styles = [
    sharedStyles,
    cardStyles,
    dialogStyles,
    css`
      .page {
        max-width: 1120px;
        margin: 0 auto;
        gap: 28px;
      }
      h2 {
        font-size: 1.1rem;
      }
      h2[tabindex]:focus-visible {
        outline: none;
      }
    `,
  ];

  @state() private doomed?: StockItem;
  /** The last model deleted, which may no longer be listed when that is announced. */
  private deleted?: StockItem;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.store.models.refresh();
  }

  override render(): TemplateResult | typeof nothing {
    const { gpu, models } = this.store;
    if (!gpu || !models.stock) return nothing;
    const { listed, own } = models.stock;
    // The largest models, which are the recommended ones, come first.
    const onGpu = [
      this.renderListed(listed.toReversed()),
      gpu.available || own.length > 0 ? this.renderOwn(own, gpu) : nothing,
    ];
    return html`
      <div class="page stack">
        <div class="stack">${this.renderDevice(gpu)} ${this.renderBusy()}</div>
        ${gpu.available ? [onGpu, this.renderOthers()] : [this.renderOthers(), onGpu]}
      </div>
      <p class="unseen" role="status">${this.news}</p>
      ${this.renderQuestion()}
    `;
  }

  override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog && !dialog.open) dialog.showModal();
  }

  private get news(): string {
    const { outcome, items, folder } = this.store.models;
    if (folder.added !== undefined) return `${folder.added} was added.`;
    const item = [...items, this.deleted].find((one) => one?.id === outcome?.id);
    return item && outcome && !outcome.failed ? `${modelName(item.model)} ${outcome.said}` : '';
  }

  private renderDevice(gpu: GpuSupport): TemplateResult {
    const { room } = this.store.models;
    return html`<section class="panel stack" aria-labelledby="device">
      <h2 id="device">This device</h2>
      ${figureList({
        WebGPU: gpu.available ? gpu.name : 'Not available',
        ...(gpu.available && { 'Half precision (f16)': gpu.f16 ? 'Yes' : 'No, so f32 is used' }),
        'Storage used': room ? byteSize(room.used) : 'Unknown',
        'Storage free': room ? `About ${byteSize(room.free)}` : 'Unknown',
      })}
      ${verdict(gpu)}
    </section>`;
  }

  /** For a job that another page started. */
  private renderBusy(): TemplateResult | typeof nothing {
    const { jobs, models } = this.store;
    if (!jobs.busy || models.downloading !== undefined || jobs.activity.kind === 'deleting') return nothing;
    return jobs.activity.kind === 'loading'
      ? html`<bw-loading-panel></bw-loading-panel>`
      : html`<p class="notice plain">
          A search is under way. Models can be downloaded or deleted once it ends.
        </p>`;
  }

  private renderCards(items: StockItem[]): unknown {
    return repeat(
      items,
      ({ id }) => id,
      (item) => modelCard(item, this.store, () => (this.doomed = item)),
    );
  }

  private renderListed(items: StockItem[]): TemplateResult {
    return html`<section class="stack" aria-labelledby="listed">
      <div>
        <h2 id="listed" tabindex="-1">On your GPU</h2>
        <p class="muted">
          Downloaded once, and then nothing leaves this device. Sizes are estimates, and the fast path takes
          up to 0.5 GB more GPU memory.
        </p>
      </div>
      <div class="cards">${this.renderCards(items)}</div>
    </section>`;
  }

  private renderOwn(items: StockItem[], gpu: GpuSupport): TemplateResult {
    return html`<section class="stack" aria-labelledby="own">
      <h2 id="own" tabindex="-1">Your own</h2>
      <div class="cards">
        ${gpu.available ? addModelCard(this.store) : nothing} ${this.renderCards(items)}
      </div>
    </section>`;
  }

  private renderOthers(): TemplateResult {
    return html`<section class="stack" aria-labelledby="others">
      <h2 id="others">Without a GPU</h2>
      <div class="cards">
        ${WITHOUT_GPU.map(
          ({ choice, name, about }) =>
            html`<div class="panel card" role="group" aria-label=${name}>
              <h3>${name}</h3>
              <p class="muted">${about}</p>
              <div class="actions"><button @click=${() => this.store.models.use(choice)}>Use</button></div>
            </div>`,
        )}
      </div>
    </section>`;
  }

  private renderQuestion(): TemplateResult | typeof nothing {
    const { doomed } = this;
    if (!doomed) return nothing;
    return html`<dialog class="panel" aria-labelledby="question" @close=${this.onAnswer}>
      <form method="dialog" class="stack">
        <h2 id="question">Delete ${modelName(doomed.model)}?</h2>
        <p>
          This frees about ${byteSize(doomed.bytes)}.
          ${folderAt(doomed.id) ? 'Your folder and saved runs stay.' : 'Saved runs stay, and it can be downloaded again.'}
        </p>
        <div class="row">
          <button value="" autofocus>Keep</button>
          <button value="delete" class="primary">Delete</button>
        </div>
      </form>
    </dialog>`;
  }

  private readonly onAnswer = async (event: Event): Promise<void> => {
    const { doomed, store } = this;
    this.doomed = undefined;
    if (!doomed || (event.target as HTMLDialogElement).returnValue !== 'delete') return;
    const isOwn = doomed.model.library !== undefined;
    // The Delete button goes, and its whole section may.
    const heading = this.renderRoot.querySelector<HTMLElement>(
      isOwn && store.gpu?.available ? '#own' : '#listed',
    );
    heading?.focus({ preventScroll: true });
    this.deleted = doomed;
    await store.models.delete(doomed);
  };
}
