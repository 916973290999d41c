import { messageOf } from '../../errors.ts';
import { storages } from '../../models/registry.ts';
import type { PickedFolder } from '../../models/storage.ts';
import { modelName } from '../words.ts';
import { tracked } from './tracked.ts';

/** Takes in the user's own model from a folder. It needs no worker, and so may go on beside a search. */
export class FolderImport {
  /** A sound folder that has no library, several or a damaged one. */
  @tracked lacksLibrary?: PickedFolder;
  @tracked copying?: { name: string; fraction: number; canceller: AbortController };
  /** The name of the model that the last pick added. */
  @tracked added?: string;
  @tracked error?: string;

  constructor(private readonly refresh: () => Promise<void>) {}

  takeFolder(files: File[]): Promise<void> {
    return this.attempt(async () => {
      this.lacksLibrary = undefined;
      const [storage] = await storages();
      const folder = (this.lacksLibrary = await storage?.readFolder(files));
      const [library, another] = folder?.libraries ?? [];
      return folder && library && !another ? this.copy(folder, library) : undefined;
    });
  }

  takeLibrary(library: File): Promise<void> {
    return this.attempt(async () => this.lacksLibrary && this.copy(this.lacksLibrary, library));
  }

  /** `action` resolves to the name of the model that it added, which is told once the list has it. */
  private async attempt(action: () => Promise<string | undefined>): Promise<void> {
    if (this.copying) return;
    this.error = this.added = undefined;
    const result = await action().then(
      (added) => ({ added }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    await this.refresh();
    Object.assign(this, result, { copying: undefined });
  }

  private async copy(folder: PickedFolder, library: File): Promise<string | undefined> {
    const canceller = new AbortController();
    const show = (fraction: number): void => void (this.copying = { name: folder.name, fraction, canceller });
    show(0);
    const model = await folder.store(library, show, canceller.signal).catch((error: unknown) => {
      if (!canceller.signal.aborted) throw error;
      return undefined;
    });
    this.lacksLibrary = undefined;
    return model && modelName(model);
  }
}
