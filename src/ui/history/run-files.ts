import { exportRun } from '../../runs/file.ts';
import type { Run } from '../../runs/run.ts';
import { download } from '../files.ts';

/** Letters and digits only, so that no text can become a path or another extension. */
function fileNameOf({ name, settings: { task, problem, method, model } }: Run): string {
  const standIn = model.kind === 'simulated' || model.kind === 'blind' ? model.kind : '';
  const title = name ?? `${task} ${problem.slice(0, 30)} ${method}`;
  const words = `branchwork ${title.slice(0, 60)} ${standIn}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${words.join('-')}.json`;
}

export function exportRunFile(run: Run): void {
  download(fileNameOf(run), exportRun(run));
}
