// Runs in the browser.
import {
  type EngineReport,
  type SpeedResult,
  webllmModel,
  type WebllmModel,
  type WebllmOptions,
} from '../../src/index.ts';
import type { SpeedOptions } from '../../src/speed/measure.ts';
import type { SearchRequest } from '../../src/settings.ts';

let model: WebllmModel;

export async function load(source: WebllmOptions): Promise<EngineReport | undefined> {
  model = webllmModel(source);
  await model.load();
  return model.report();
}

export const measure = (request: SearchRequest, options: SpeedOptions): Promise<SpeedResult> =>
  model.measureSpeed(request, options);
