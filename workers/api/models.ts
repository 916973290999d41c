import type { Access } from '../../src/models/backend.ts';
import type { EngineReport } from '../../src/models/fast/report.ts';
import type { LoadProgress, ModelDescription } from '../../src/models/model.ts';
import type { PendingDownload } from '../../src/models/storage.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import type { Role } from '../../src/search/roles.ts';
import type { SpeedResult } from '../../src/speed/measure.ts';
import type { Listener } from '../search-api.ts';

export type Accesses = Partial<Record<Role, Access>>;

export type ModelUpdate =
  | { type: 'loading'; progress: LoadProgress }
  | { type: 'engine'; model: ModelDescription; fastPath: boolean; report: EngineReport }
  | { type: 'measuring'; path: string }
  /** The replies that are being written, as far as they have got, oldest first. */
  | { type: 'writing'; texts: string[] };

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
