import type { ModelDescription } from '../../src/models/model.ts';
import type { LoadProgress } from '../../src/models/webllm/engine.ts';
import type { EngineReport } from '../../src/models/fast/report.ts';
import type { WebllmDescription } from '../../src/models/webllm/source.ts';
import type { SpeedResult } from '../../src/speed/measure.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import type { Listener } from '../search-api.ts';

export interface Models {
  model: ModelDescription;
  evaluator?: ModelDescription;
}
export type Role = keyof Models;

/** How a model is reached. It is kept apart from the settings, because those are saved and decide the search. */
export interface Access {
  apiKey?: string;
  concurrency?: number;
  fastPath?: boolean;
}
export type Accesses = Partial<Record<Role, Access>>;

export type ModelUpdate =
  | { type: 'loading'; progress: LoadProgress }
  | { type: 'engine'; model: ModelDescription; fastPath: boolean; report: EngineReport }
  | { type: 'measuring'; path: string }
  /** The replies that are being written, as far as they have got, oldest first. */
  | { type: 'writing'; texts: string[] };

export interface ModelApi {
  /** What loading the model would download, or nothing if it is cached. */
  pendingDownload(model: WebllmDescription): Promise<{ bytes: number } | undefined>;
  clearCache(model: WebllmDescription): Promise<void>;
  load(model: WebllmDescription, access: Accesses, onUpdate: Listener): Promise<void>;
  /** Frees the GPU of any of these that are loaded. */
  unload(models: WebllmDescription[]): Promise<void>;
  /** The command `stop` cancels it, and it then gives nothing. */
  measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined>;
}
