import { html, nothing, type TemplateResult } from 'lit';
import { mayNeedFreshFiles, wouldFailAgain } from '../../models/faults.ts';
import type { StopReason } from '../../search/events.ts';
import { exportRunFile } from '../state/history/run-files.ts';
import type { RunView } from '../state/run-view.ts';
import type { Store } from '../state/store.ts';

const CUT_SHORT: (StopReason | undefined)[] = ['cancelled', 'interrupted', 'error'];

export const togglePause = ({ jobs }: Store, { head }: RunView): void =>
  jobs.command(head.status === 'paused' ? 'resume' : 'pause');

/** `aria-disabled`, because a `disabled` button loses the focus. */
const startButton = (
  { busy }: Store,
  label: string,
  start: () => Promise<void>,
  classes = '',
): TemplateResult => html`<button class=${classes} aria-disabled=${busy} @click=${start}>${label}</button>`;

export function runControls(store: Store, view: RunView): TemplateResult {
  const { jobs, runs } = store;
  const { status, stopReason, error = '' } = view.head;
  if (view.isLive) {
    return html`
      <button class="steady" @click=${() => togglePause(store, view)}>
        ${status === 'paused' ? 'Resume' : 'Pause'}
      </button>
      <button title="Make one request of the model, then pause" @click=${() => jobs.command('step')}>
        Step
      </button>
      <button @click=${() => jobs.command('stop')}>Stop</button>
    `;
  }
  const canGoOn = CUT_SHORT.includes(stopReason) && !wouldFailAgain(error);
  const goOn = status === 'failed' && view.log.replies.size === 0 ? 'Try again' : 'Continue';
  return html`
    ${canGoOn ? startButton(store, goOn, () => runs.continue(view), 'primary') : nothing}
    ${mayNeedFreshFiles(error) ? startButton(store, 'Download again', () => runs.downloadAgain(view)) : nothing}
  `;
}

export function runActions(store: Store, view: RunView): TemplateResult | undefined {
  if (view.isLive) return undefined;
  return html`<div class="row">
    ${startButton(store, 'Run afresh', () => store.runs.runAfresh(view), 'small')}
    <button class="small" aria-label="Export this run" @click=${() => exportRunFile(view.run)}>Export</button>
  </div>`;
}
