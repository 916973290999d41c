import type { Model } from '../model.ts';
import { PromptedResponder } from '../prompted.ts';
import { deleteModel, isStored } from './cached.ts';
import { type EngineOptions, hostedModel } from './hosted.ts';
import { describeWebllm, type WebllmSource } from './source.ts';

export interface WebllmOptions extends WebllmSource, EngineOptions {}

export interface StoredModel extends Required<Model> {
  /** Whether the weights and the library are in the browser's cache. */
  isCached(): Promise<boolean>;
  /** Deletes this model's files, and no others, from the cache. */
  clearCache(): Promise<void>;
}

export function untimedWebllm(options: WebllmOptions): StoredModel {
  const description = describeWebllm(options);
  const { thinking } = description;
  const model = hostedModel(
    {
      description,
      source: description,
      responderOver: (text) => (tree, wording) => new PromptedResponder(text, tree, wording, { thinking }),
    },
    options,
  );
  return Object.assign(model, {
    isCached: () => model.inTurn(() => isStored(description)),
    clearCache: () => model.inTurn(() => deleteModel(description)),
  });
}
