import { messageOf } from '../../errors.ts';
import { storages } from '../../models/registry.ts';
import type { PickedFolder } from '../../models/storage.ts';
import { modelName } from '../words.ts';

/** Takes in the user's own model from a folder. It needs no worker, and so may go on beside a search. */
export class FolderImport {
  /** A sound folder that has no library, several or a damaged one. */
  lacksLibrary?: PickedFolder;
  copying?: { name: string; fraction: number; canceller: AbortController };
  /** The name of the model that the last pick added. */
  added?: string;
  error?: string;

  constructor(
    private readonly changed: () => void,
    private readonly refresh: () => Promise<void>,
  ) {}

  takeFolder(files: File[]): Promise<void> {
    return this.attempt(async () => {
      this.lacksLibrary = undefined;
      const [storage] = await storages();
      const folder = (this.lacksLibrary = await storage?.readFolder(files));
      if (!folder) return;
      const [library, rival] = folder.libraries;
      if (library && !rival) await this.copy(folder, library);
    });
  }

  takeLibrary(library: File): Promise<void> {
    return this.attempt(async () => this.lacksLibrary && this.copy(this.lacksLibrary, library));
  }

  private async attempt(action: () => Promise<void>): Promise<void> {
    if (this.copying) return;
    this.error = this.added = undefined;
    this.changed();
    await action().catch((error: unknown) => (this.error = messageOf(error)));
    await this.refresh();
    this.copying = undefined;
    this.changed();
  }

  private async copy(folder: PickedFolder, library: File): Promise<void> {
    const canceller = new AbortController();
    const show = (fraction: number): void => {
      this.copying = { name: folder.name, fraction, canceller };
      this.changed();
    };
    show(0);
    try {
      this.added = modelName(await folder.store(library, show, canceller.signal));
    } catch (error) {
      if (!canceller.signal.aborted) throw error;
    }
    this.lacksLibrary = undefined;
  }
}
