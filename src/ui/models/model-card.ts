import { css, html, nothing, type TemplateResult } from 'lit';
import { byteSize, downloadWords } from '../../byte-size.ts';
import { mayHold } from '../../models/gpu.ts';
import type { Listing, ModelItem } from '../../models/storage.ts';
import { TASKS } from '../../tasks/registry.ts';
import { button } from '../buttons.ts';
import { figureList } from '../figure-list.ts';
import { errorNotice } from '../notices.ts';
import { recommendedChoice } from '../state/form/model-form.ts';
import type { Store } from '../state/store.ts';
import { modelName } from '../words.ts';
import { PHASE_WORDS } from './model-words.ts';

export const cardStyles = css`
  .cards {
    display: grid;
    gap: 14px;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 300px), 1fr));
  }
  .card {
    display: flex;
    flex-direction: column;
    gap: 10px;
    min-width: 0;
  }
  .card h3 {
    font-size: 1rem;
    overflow-wrap: anywhere;
  }
  .card > p {
    font-size: 0.875rem;
  }
  .actions {
    margin-top: auto;
    padding-top: 2px;
  }
`;

function stateBadge({ state, bytes }: ModelItem): TemplateResult | typeof nothing {
  if (bytes === 0) return nothing;
  const words = {
    whole: 'Stored',
    partly: 'Partly stored',
    none: 'Other precision stored',
  }[state];
  return html`<span class="badge ${state === 'whole' ? 'verified' : 'unverified'}">
    ${words}, ${byteSize(bytes)}
  </span>`;
}

function aboutListed(listing: Listing, item: ModelItem, { gpu, models: { space } }: Store): TemplateResult {
  const { download, gpuBytes, precision, licence, about, url } = listing;
  const uses = Object.values(TASKS).filter((task) => recommendedChoice(task, gpu) === item.id);
  const lacking = item.state === 'whole' || !space ? 0 : download.bytes - item.bytes - space.free;
  return html`
    ${figureList({
      Download: downloadWords(download),
      'GPU memory': byteSize(gpuBytes),
      'Computes in': precision,
      ...(licence && { Licence: licence }),
    })}
    <p class="muted">
      ${about ?? html`Read <a href=${url} target="_blank" rel="noreferrer">its page</a> for its licence.`}
      ${gpu?.available && !mayHold(gpu, gpuBytes) ? 'It may not fit this device.' : nothing}
    </p>
    ${uses.length > 0 ? html`<p><strong>Recommended here for:</strong> ${uses.map(({ label }) => label).join(', ')}.</p>` : nothing}
    ${lacking > 0 ? html`<p class="notice">It needs about ${byteSize(lacking)} more storage than is free.</p>` : nothing}
  `;
}

function aboutOwn({ source, state }: ModelItem): TemplateResult {
  if (source === 'url') return html`<p class="muted">From a URL.</p>`;
  return state === 'whole'
    ? html`<p class="muted">A copy of your folder.</p>`
    : html`<p class="notice">Some of its files are gone. Add the folder again.</p>`;
}

function progressOf(
  { id }: ModelItem,
  { jobs: { activity }, models }: Store,
): TemplateResult | typeof nothing {
  if (models.downloading !== id || activity.kind !== 'loading') return nothing;
  const { phase, fraction } = activity.progress;
  const isCounted = phase !== 'starting';
  return html`<div>
    <p class="row between muted">
      <span aria-live="polite">${PHASE_WORDS[phase]}</span>
      ${isCounted ? `${Math.floor(fraction * 100)}%` : nothing}
    </p>
    <progress aria-label=${PHASE_WORDS[phase]} value=${isCounted ? fraction : nothing}></progress>
  </div>`;
}

/** One button serves from Download to Use, so that it keeps the focus. */
function mainButton(item: ModelItem, { jobs, models }: Store): TemplateResult | typeof nothing {
  if (models.downloading === item.id && jobs.activity.kind === 'loading')
    return button('Cancel', () => jobs.cancelLoading());
  if (item.state === 'whole') return button('Use', () => models.use(item), { look: 'primary' });
  if (item.source === 'folder') return nothing;
  const label = item.state === 'partly' ? 'Finish download' : 'Download';
  return button(label, () => models.download(item), { unavailable: jobs.busy });
}

export function modelCard(item: ModelItem, store: Store, askToDelete: () => void): TemplateResult {
  const { lastChange } = store.models;
  const name = modelName(item.model);
  return html`<div class="panel card" role="group" aria-label=${name}>
    <div class="row between">
      <h3>${name}</h3>
      ${stateBadge(item)}
    </div>
    ${item.listing ? aboutListed(item.listing, item, store) : aboutOwn(item)}
    ${errorNotice(lastChange?.id === item.id && lastChange.failed ? lastChange.message : undefined)}
    ${progressOf(item, store)}
    <div class="row between actions">
      ${store.gpu?.available ? mainButton(item, store) : html`<span class="muted">Needs WebGPU</span>`}
      ${item.bytes > 0 ? button('Delete', askToDelete, { look: 'quiet', unavailable: store.busy }) : nothing}
    </div>
  </div>`;
}
