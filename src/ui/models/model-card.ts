import { css, html, nothing, type TemplateResult } from 'lit';
import { byteSize, downloadWords } from '../../byte-size.ts';
import { mayHold } from '../../models/gpu.ts';
import type { Listing, ModelItem } from '../../models/storage.ts';
import { TASKS } from '../../tasks/registry.ts';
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
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 28px;
  }
  .figures dd {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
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

interface Action {
  label: string;
  blocked?: boolean;
  act: () => unknown;
}

function mainAction(item: ModelItem, { jobs, models, gpu }: Store): Action | undefined {
  if (!gpu?.available) return undefined;
  if (models.downloading === item.id && jobs.activity.kind === 'loading')
    return { label: 'Cancel', act: () => jobs.cancelLoading() };
  if (item.state === 'whole') return { label: 'Use', act: () => models.use(item) };
  if (item.source === 'folder') return undefined;
  const label = item.state === 'partly' ? 'Finish download' : 'Download';
  return { label, blocked: jobs.busy, act: () => models.download(item) };
}

/** One button serves from Download to Use, and is never `disabled`, so that it keeps the focus. */
function actionButton(action: Action | undefined, kind: string): TemplateResult | typeof nothing {
  if (!action) return nothing;
  const { label, blocked = false, act } = action;
  return html`<button class=${kind} aria-disabled=${blocked} @click=${() => blocked || act()}>
    ${label}
  </button>`;
}

export function modelCard(item: ModelItem, store: Store, askToDelete: () => void): TemplateResult {
  const { lastChange } = store.models;
  const [name, main] = [modelName(item.model), mainAction(item, store)];
  const deletion = item.bytes > 0 ? { label: 'Delete', blocked: store.busy, act: askToDelete } : undefined;
  return html`<div class="panel card" role="group" aria-label=${name}>
    <div class="row between">
      <h3>${name}</h3>
      ${stateBadge(item)}
    </div>
    ${item.listing ? aboutListed(item.listing, item, store) : aboutOwn(item)}
    ${errorNotice(lastChange?.id === item.id && lastChange.failed ? lastChange.message : undefined)}
    ${progressOf(item, store)}
    <div class="row between actions">
      ${store.gpu?.available ? nothing : html`<span class="muted">Needs WebGPU</span>`}
      ${actionButton(main, main?.label === 'Use' ? 'primary' : '')} ${actionButton(deletion, 'quiet')}
    </div>
  </div>`;
}
