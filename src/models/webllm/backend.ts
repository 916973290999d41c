import type { Backend } from '../backend.ts';
import { onDemand } from '../on-demand.ts';
import { findEntry } from './catalog.ts';
import { folderAt } from './folder-address.ts';
import { webllmForm } from './form.ts';
import { type WebllmDescription, webllmDescription } from './source.ts';

declare module '../model.ts' {
  interface Descriptions {
    webllm: WebllmDescription;
  }
}

export const webllm: Backend<WebllmDescription> = {
  kind: 'webllm',
  schema: webllmDescription,
  name: ({ model, thinking }) =>
    ((findEntry(model) ?? folderAt(model))?.label ?? model.replace(/^https?:\/\/|\/resolve\/main\/$/g, '')) +
    (thinking ? ', thinking' : ''),
  exportedName: ({ model, thinking }) => `${model} (webllm${thinking ? ', thinking' : ''})`,
  timed: (model) => model,
  remote: {
    noun: 'model',
    addresses({ model, library }) {
      const folder = folderAt(model)?.model;
      const isFolder = folder?.model === model && folder.library === library;
      return library === undefined || isFolder ? [] : [model, library];
    },
    warning: ([weights, library], use) =>
      `It names a model at ${weights}${use}, and a program to run it at ${library}. Go on only if you trust them.`,
  },
  form: webllmForm,
  open: async (model, options) =>
    (await onDemand(import('./model.ts'))).untimedWebllm({ ...model, ...options }),
  cachePrefix: 'webllm/',
  storage: async () => (await onDemand(import('./storage.ts'))).webllmStorage,
};
