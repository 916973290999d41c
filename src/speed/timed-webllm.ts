import { type StoredModel, untimedWebllm, type WebllmOptions } from '../models/webllm/model.ts';
import type { SearchRequest } from '../settings.ts';
import { measureSpeed, type SpeedOptions, type SpeedResult } from './measure.ts';

export interface WebllmModel extends StoredModel {
  /** Runs one search with the fast path, and the same search without it. */
  measureSpeed(request: SearchRequest, options?: SpeedOptions): Promise<SpeedResult>;
}

/** A model that runs in this thread on WebGPU. It stays loaded between runs. */
export function webllmModel(options: WebllmOptions): WebllmModel {
  const model = untimedWebllm(options);
  return Object.assign(model, {
    measureSpeed: (request: SearchRequest, how?: SpeedOptions) => measureSpeed(request, model, how),
  });
}
