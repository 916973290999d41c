import { dequal } from 'dequal/lite';
import { InputError } from '../src/errors.ts';
import { blindModel } from '../src/models/blind/model.ts';
import { endpointModel } from '../src/models/endpoint/model.ts';
import type { TextListener } from '../src/models/live-text.ts';
import type { Model, ModelDescription } from '../src/models/model.ts';
import { simulatedModel } from '../src/models/simulated/model.ts';
import { webllmModel, type WebllmModel } from '../src/models/webllm/model.ts';
import type { Access, Accesses, Models } from './api/models.ts';
import type { Listener } from './search-api.ts';

/** Turns descriptions into models. WebLLM's stay loaded until a job needs the GPU for others. */
export class ModelShelf {
  private readonly webllms = new Map<string, { webllm: WebllmModel; fastPath: boolean }>();

  constructor(
    private readonly tell: Listener,
    private readonly onText: TextListener,
  ) {}

  async take(wanted: Models, access: Accesses): Promise<{ model: Model; evaluator: Model | undefined }> {
    const model = this.build(wanted.model, access.model);
    const evaluator = wanted.evaluator && this.build(wanted.evaluator, access.evaluator);
    const needsGpu = [model, evaluator].some((one) => one?.description.kind === 'webllm');
    for (const [name, { webllm }] of this.webllms) {
      if (!needsGpu || webllm === model || webllm === evaluator) continue;
      this.webllms.delete(name);
      await webllm.unload();
    }
    return { model, evaluator };
  }

  async unload(descriptions: ModelDescription[]): Promise<void> {
    for (const [name, { webllm }] of this.webllms) {
      if (!descriptions.some((description) => dequal(description, webllm.description))) continue;
      this.webllms.delete(name);
      await webllm.unload();
    }
  }

  /** Tells the page how each loaded model is doing. */
  async sendReports(): Promise<void> {
    for (const { webllm, fastPath } of this.webllms.values()) {
      // A model that has just broken has failed its run with the cause.
      const report = await webllm.report().catch(() => undefined);
      if (report) await this.tell({ type: 'engine', model: webllm.description, fastPath, report });
    }
  }

  private build(description: ModelDescription, { apiKey, concurrency, fastPath = true }: Access = {}): Model {
    switch (description.kind) {
      case 'blind':
        return blindModel();
      case 'simulated': {
        const { kind: _kind, ...options } = description;
        return simulatedModel(options);
      }
      case 'endpoint':
        return endpointModel({ ...description, apiKey, concurrency, onText: this.onText });
      case 'custom':
        throw new InputError(`The page cannot run the model ${description.name}.`);
      case 'webllm': {
        const name = JSON.stringify([description, fastPath]);
        const webllm =
          this.webllms.get(name)?.webllm ??
          webllmModel({
            ...description,
            fastPath,
            onText: this.onText,
            onProgress: (progress) => this.tell({ type: 'loading', progress }),
          });
        this.webllms.set(name, { webllm, fastPath });
        return webllm;
      }
    }
  }
}
