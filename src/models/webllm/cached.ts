// Whether one model is in the browser's cache, by its description.
import { explainStorage } from './fault-words.ts';
import type { ModelFiles, WebllmDescription } from './source.ts';
import { deleteFiles, inspect, knownFiles } from './stored.ts';

const filesOf = async (model: WebllmDescription): Promise<ModelFiles> =>
  knownFiles(model) ?? (await import('./engine.ts')).findFiles(model);

export const isStored = async (model: WebllmDescription): Promise<boolean> =>
  (await inspect(await filesOf(model)).catch(explainStorage)).state === 'whole';

/** With its library, even if another model shares that. */
export async function deleteModel(model: WebllmDescription): Promise<void> {
  const { folder, library } = await filesOf(model);
  await deleteFiles(folder, [library]);
}
