import { InputError } from '../../errors.ts';
import type { SpeedResult } from '../../models/webllm/speed.ts';
import { settingsFrom } from './form-settings.ts';
import type { Store } from './store.ts';

/** What the page knows of the models on this device. */
export class DeviceModels {
  speed?: SpeedResult;

  constructor(private readonly store: Store) {}

  measureSpeed(): Promise<void> {
    const { store } = this;
    const { jobs } = store;
    return jobs.occupy(async () => {
      const settings = settingsFrom(store.form, await store.probe);
      const { model } = settings;
      if (model.kind !== 'webllm')
        throw new InputError('Speed is measured for a model that runs on your GPU. Pick one.');
      if (settings.evaluator)
        throw new InputError('Speed is measured for one model. Set the evaluator to the model itself.');
      if (!(await jobs.mayLoad({ model }))) return;
      const speed = await jobs.worker.follow(jobs.showProgress, (api, listener) =>
        api.models.measureSpeed(settings, listener),
      );
      this.speed = speed ?? this.speed;
    });
  }
}
