import { html, nothing, type TemplateResult } from 'lit';
import type { StopReason } from '../../search/events.ts';
import type { RunView } from '../state/run-view.ts';
import type { Store } from '../state/store.ts';

const CAN_GO_ON: (StopReason | undefined)[] = ['budget', 'cancelled', 'interrupted', 'error'];

export function runControls({ jobs, runs, busy }: Store, view: RunView): TemplateResult {
  const { status, stopReason, answer, settings } = view.head;
  if (status === 'running' || status === 'paused') {
    const paused = status === 'paused';
    return html`
      <button @click=${() => jobs.command(paused ? 'resume' : 'pause')}>
        ${paused ? 'Resume' : 'Pause'}
      </button>
      <button @click=${() => jobs.command('step')}>Step</button>
      <button @click=${() => jobs.command('stop')}>Stop</button>
    `;
  }
  const label = stopReason === 'budget' ? 'Continue with more budget' : 'Continue';
  const canGoOn =
    answer === undefined &&
    CAN_GO_ON.includes(stopReason) &&
    (status !== 'failed' || view.log.replies.size > 0);
  const failedOnGpu =
    status === 'failed' && [settings.model.kind, settings.evaluator?.kind].includes('webllm');
  return html`
    ${canGoOn ? html`<button ?disabled=${busy} @click=${() => runs.carryOn(view)}>${label}</button>` : nothing}
    ${failedOnGpu ? html`<button ?disabled=${busy} @click=${() => runs.downloadAgain(view)}>Download again</button>` : nothing}
    <button ?disabled=${busy} @click=${() => runs.runAfresh(view)}>Run afresh</button>
  `;
}
