// What a back end that downloads its models tells the page and the worker of them.
import type { ModelDescription } from './model.ts';

export interface Stored {
  /** A model that is `whole` loads with no download. */
  state: 'none' | 'partly' | 'whole';
  bytes: number;
}

export interface Download {
  bytes: number;
  /** The size is not known, but is no more than `bytes`. */
  atMost?: boolean;
}

export interface PendingDownload extends Download {
  /** Ends the sentence "This fetches about 1 GB…". */
  source: string;
}

export interface Listing {
  download: Download;
  gpuBytes: number;
  precision: 'f16' | 'f32';
  /** The page of its weights. */
  url: string;
  /** These two are known for the shortlist alone. */
  licence?: string;
  about?: string;
}

export interface ModelItem<Description = ModelDescription> extends Stored {
  id: string;
  source: 'shortlist' | 'list' | 'url' | 'folder';
  /** As this device would load it. `state` is of this form, and `bytes` of all. */
  model: Description;
  /** Every form that it may be stored in: both precisions, or each library that it was used with. */
  forms: Description[];
  /** Unset for the user's own. */
  listing?: Listing;
}

export interface PickedFolder<Description = ModelDescription> {
  name: string;
  /** The usable ones among its files. */
  libraries: File[];
  /** If it fails or is cancelled, nothing of the copy is left. */
  store(library: File, onProgress: (fraction: number) => void, signal: AbortSignal): Promise<Description>;
}

export interface ModelStorage<Description = ModelDescription> {
  /** Every model on offer, and those of the user's own that the browser holds. It contacts no host. */
  listModels(hasF16: boolean): Promise<ModelItem<Description>[]>;
  /** What loading would download, or nothing if the model is stored. */
  pendingDownload(model: Description): Promise<PendingDownload | undefined>;
  /** Called on the page once the user has agreed to load a model. */
  noteUse(model: Description): void;
  /** Makes the next load download the model afresh, if it can be downloaded. */
  clearCache(model: Description): Promise<void>;
  delete(item: ModelItem<Description>, inventory: readonly ModelItem<Description>[]): Promise<void>;
  readFolder(files: File[]): Promise<PickedFolder<Description>>;
}
