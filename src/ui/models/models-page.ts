import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { byteSize } from '../../byte-size.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import type { ModelItem } from '../../models/storage.ts';
import { questionDialogStyles, openDialog } from '../dialogs.ts';
import { figureList } from '../figure-list.ts';
import { errorNotice } from '../notices.ts';
import { OFFERED } from '../state/form/model-form.ts';
import { StoreElement } from '../store-element.ts';
import { modelName } from '../words.ts';
import { addModelCard } from './add-model.ts';
import './loading-panel.ts';
import { cardStyles, modelCard } from './model-card.ts';

const WITHOUT_GPU = OFFERED.flatMap(({ form }) =>
  form.card ? { ...form.card, choice: form.choices({})[0] ?? '' } : [],
);

const MATCHES_SHOWN = 12;

/** Each word must be in the name, whatever the case and the punctuation. */
function matches({ id }: ModelItem, sought: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');
  return plain(sought)
    .split(/\s+/)
    .every((word) => plain(id).includes(word));
}

function gpuNotice(gpu: GpuSupport): TemplateResult {
  if (!gpu.available) {
    return html`<p class="notice">
      ${gpu.reason} ${gpu.remedy} You can still use the built-in model, a server, the simulated model and the
      blind search.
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
    cardStyles,
    questionDialogStyles,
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

  @state() private toDelete?: ModelItem;
  @state() private sought = '';
  /** The last model deleted, which may no longer be listed when that is announced. */
  private deleted?: ModelItem;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.store.models.refresh();
  }

  override render(): TemplateResult | typeof nothing {
    const { gpu, models } = this.store;
    if (!gpu || !models.inventory) return errorNotice(models.fault);
    const listed = models.inventory.filter(({ listing }) => listing);
    const own = models.inventory.filter(({ listing }) => !listing);
    const onGpu = [
      this.renderListed(listed),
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
    openDialog(this.renderRoot);
  }

  private get news(): string {
    const { lastChange, items, folder } = this.store.models;
    if (folder.added !== undefined) return `${folder.added} was added.`;
    const item = [...items, this.deleted].find((one) => one?.id === lastChange?.id);
    return item && lastChange && !lastChange.failed ? `${modelName(item.model)} ${lastChange.message}` : '';
  }

  private renderDevice(gpu: GpuSupport): TemplateResult {
    const { space } = this.store.models;
    return html`<section class="panel stack" aria-labelledby="device">
      <h2 id="device">This device</h2>
      ${figureList({
        WebGPU: gpu.available ? gpu.name : 'Not available',
        ...(gpu.available && { 'Half precision (f16)': gpu.f16 ? 'Yes' : 'No, so f32 is used' }),
        'Storage used': space ? byteSize(space.usage) : 'Unknown',
        'Storage free': space ? `About ${byteSize(space.free)}` : 'Unknown',
      })}
      ${gpuNotice(gpu)}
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

  private renderCards(items: ModelItem[]): unknown {
    return repeat(
      items,
      ({ id }) => id,
      (item) => modelCard(item, this.store, () => (this.toDelete = item)),
    );
  }

  private renderListed(items: ModelItem[]): TemplateResult {
    const isSearching = this.sought.trim() !== '';
    const { downloading } = this.store.models;
    const found = items.filter((item) =>
      isSearching
        ? matches(item, this.sought)
        : item.source === 'shortlist' || item.bytes > 0 || item.id === downloading,
    );
    const more = found.length > MATCHES_SHOWN ? `, of which the first ${MATCHES_SHOWN} are shown` : '';
    return html`<section class="stack" aria-labelledby="listed">
      <div>
        <h2 id="listed" tabindex="-1">On your GPU</h2>
        <p class="muted">
          Downloaded once, and then nothing leaves this device. Sizes are estimates, and the fast path takes
          up to 0.5 GB more GPU memory. Scores are published ones, and were not measured in Branchwork.
        </p>
      </div>
      <div class="row">
        <label for="sought">Search all ${items.length} of WebLLM’s chat models</label>
        <input
          id="sought"
          type="search"
          placeholder="llama 3b"
          @input=${(event: Event) => (this.sought = (event.target as HTMLInputElement).value)}
        />
        <span class="muted" aria-live="polite"
          >${isSearching ? `${found.length} found${more}.` : nothing}</span
        >
      </div>
      <div class="cards">${this.renderCards(isSearching ? found.slice(0, MATCHES_SHOWN) : found)}</div>
    </section>`;
  }

  private renderOwn(items: ModelItem[], gpu: GpuSupport): TemplateResult {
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
    const { toDelete } = this;
    if (!toDelete) return nothing;
    return html`<dialog class="panel" aria-labelledby="question" @close=${this.onAnswer}>
      <form method="dialog" class="stack">
        <h2 id="question">Delete ${modelName(toDelete.model)}?</h2>
        <p>
          This frees about ${byteSize(toDelete.bytes)}.
          ${toDelete.source === 'folder' ? 'Your folder and saved runs stay.' : 'Saved runs stay, and it can be downloaded again.'}
        </p>
        <div class="row">
          <button value="" autofocus>Keep</button>
          <button value="delete" class="primary">Delete</button>
        </div>
      </form>
    </dialog>`;
  }

  private readonly onAnswer = async (event: Event): Promise<void> => {
    const { toDelete, store } = this;
    this.toDelete = undefined;
    if (!toDelete || (event.target as HTMLDialogElement).returnValue !== 'delete') return;
    // The Delete button goes, and its whole section may.
    this.focusOn(!toDelete.listing && store.gpu?.available ? '#own' : '#listed', { preventScroll: true });
    this.deleted = toDelete;
    await store.models.delete(toDelete);
  };
}
