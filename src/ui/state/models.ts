import { InputError, messageOf } from '../../errors.ts';
import { backendOf, listModels, timedModel } from '../../models/registry.ts';
import type { ModelItem } from '../../models/storage.ts';
import { modelsIn } from '../../search/roles.ts';
import type { SpeedResult } from '../../speed/measure.ts';
import { findTask } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import { storageUse } from '../history/storage.ts';
import { goTo } from '../route.ts';
import { FolderImport } from './folder-import.ts';
import { settingsFrom } from './form-settings.ts';
import { withChange, withoutChoices, withTask } from './form.ts';
import { LOAD_CANCELLED } from './jobs.ts';
import { canUse } from './model-form.ts';
import type { Store } from './store.ts';

interface Room {
  used: number;
  free: number;
}

/** The browser's own estimate, for the whole site. */
async function measureRoom(): Promise<Room | undefined> {
  const use = await storageUse();
  return use && { used: use.usage, free: Math.max(0, use.quota - use.usage) };
}

/** What the page knows of the models on this device. */
export class DeviceModels {
  /** Unset until the cache has been read. */
  inventory?: ModelItem[];
  room?: Room;
  /** Why the cache could not be read. */
  fault?: string;
  /** The id of the model that the Models page is downloading. */
  downloading?: string;
  /** How the last download or deletion ended. */
  outcome?: { id: string; said: string; failed: boolean };
  speed?: SpeedResult;
  readonly folder = new FolderImport(
    () => this.store.changed(),
    () => this.refresh(),
  );
  private readings = 0;

  constructor(private readonly store: Store) {
    let wasLoading = false;
    store.addEventListener('change', () => {
      const isLoading = store.jobs.activity.kind === 'loading';
      if (wasLoading && !isLoading) void this.refresh();
      wasLoading = isLoading;
    });
    // Another tab may have downloaded or deleted a model.
    addEventListener('focus', () => void this.refresh());
    void store.probe.then(() => this.refresh());
  }

  get items(): ModelItem[] {
    return this.inventory ?? [];
  }

  async refresh(): Promise<void> {
    const reading = ++this.readings;
    const gpu = await this.store.probe;
    const found = await Promise.all([listModels(!gpu.available || gpu.f16), measureRoom()]).then(
      ([inventory, room]) => ({ inventory, room, fault: undefined }),
      (error: unknown) => ({ fault: messageOf(error) }),
    );
    if (reading !== this.readings) return;
    Object.assign(this, found);
    this.store.changed();
  }

  /** The model is loaded too, which shows that it runs here and leaves it ready. */
  download({ id, model }: ModelItem): Promise<void> {
    const { jobs } = this.store;
    return jobs.occupy(async () => {
      [this.downloading, this.outcome] = [id, undefined];
      await this.reporting(id, async () => {
        if (!(await jobs.mayLoad({ model }))) return undefined;
        await jobs.worker.follow(jobs.showProgress, (api, listener) =>
          api.models.load(model, this.store.accessFor({ model }), listener),
        );
        return 'is ready.';
      });
      this.downloading = undefined;
    });
  }

  /** It takes the worker's one turn, so that it never happens under a running job. */
  delete(item: ModelItem): Promise<void> {
    const { jobs } = this.store;
    const remove = async (): Promise<string> => {
      await (await backendOf(item.model).storage?.())?.delete(item, this.items);
      if (jobs.worker.isStarted) await jobs.worker.call((api) => api.models.unload(item.forms));
      jobs.forgetReports(item.forms);
      if (item.source === 'folder') this.dropChoice(item.id);
      return 'was deleted.';
    };
    return jobs.occupy(() => this.reporting(item.id, remove), { kind: 'deleting' });
  }

  /** Puts a model in the form, with the first task that it can do if it cannot do the chosen one, and goes there. */
  use(what: string | ModelItem): void {
    const { form, gpu } = this.store;
    const chosen =
      typeof what === 'string' ? { choice: what } : backendOf(what.model).form?.fieldsFor(what.model);
    const tasks = [findTask(form.task), ...Object.values(TASKS)];
    const task = chosen && tasks.find((known) => canUse(chosen.choice, known, gpu))?.id;
    this.store.edit(
      withChange(task && task !== form.task ? withTask(form, task) : form, {
        model: { ...form.model, ...chosen },
      }),
    );
    goTo('solve');
  }

  measureSpeed(): Promise<void> {
    const { store } = this;
    const { jobs } = store;
    return jobs.occupy(async () => {
      const gpu = await store.probe;
      const asked = settingsFrom(store.form, gpu);
      const model = timedModel(asked.model);
      if (!model) throw new InputError('Speed is measured for a model that runs on your GPU. Pick one.');
      if (!gpu.available) throw new InputError(`Speed is measured on a GPU. ${gpu.reason} ${gpu.remedy}`);
      if (modelsIn(asked).length > 1)
        throw new InputError('Speed is measured for one model. Set the evaluator to the model itself.');
      if (!(await jobs.mayLoad({ model }))) return;
      const speed = await jobs.worker.follow(jobs.showProgress, (api, listener) =>
        api.models.measureSpeed({ ...asked, model }, listener),
      );
      this.speed = speed ?? this.speed;
    });
  }

  private async reporting(id: string, action: () => Promise<string | undefined>): Promise<void> {
    let outcome: DeviceModels['outcome'];
    this.folder.added = undefined;
    try {
      const said = await action();
      outcome = said === undefined ? undefined : { id, said, failed: false };
    } catch (error) {
      if (error !== LOAD_CANCELLED) outcome = { id, said: messageOf(error), failed: true };
    }
    await this.refresh();
    this.outcome = outcome;
  }

  /** A deleted folder cannot be fetched again, so the form lets go of it. */
  private dropChoice(id: string): void {
    const { form, gpu } = this.store;
    if (modelsIn(form).some(({ choice }) => choice === id))
      this.store.edit(withoutChoices(form, (choice) => choice === id, gpu));
  }
}
