import type { Run } from '../../runs/run.ts';
import { RunView } from '../state/run-view.ts';

/** These files ship with the page and a test validates them, so the first screen needs no validator. */
export async function loadRecording(id: string): Promise<RunView> {
  const response = await fetch(`recordings/${id}.json`);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return new RunView((await response.json()) as Run, { recorded: true });
}
