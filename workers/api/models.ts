import type { ModelDescription } from '../../src/models/model.ts';
import type { PendingDownload } from '../../src/models/storage.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import type { SpeedResult } from '../../src/speed/measure.ts';
import type { Accesses, Listener } from './job.ts';

export interface ModelApi {
  /** What loading the model would download, or nothing if it is cached. */
  pendingDownload(model: ModelDescription): Promise<PendingDownload | undefined>;
  clearCache(model: ModelDescription): Promise<void>;
  load(model: ModelDescription, access: Accesses, onUpdate: Listener): Promise<void>;
  /** Frees the GPU of any of these that are loaded. */
  unload(models: ModelDescription[]): Promise<void>;
  /** The command `stop` cancels it, and it then gives nothing. */
  measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined>;
}
