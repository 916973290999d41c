// WebLLM wants a folder of files with fixed names, and a bundler renames them. So they are put in its caches.
import { explainStorage } from '../webllm/fault-words.ts';
import { ORIGIN } from '../webllm/folder-address.ts';
import type { OwnDescription } from '../webllm/source.ts';
import { CACHES, CONFIG_FILE, INDEX_FILE, putFile } from '../webllm/stored.ts';
import { readFile } from './files.ts';
import config from './files/mlc-chat-config.json' with { type: 'json' };
import index from './files/tensor-cache.json' with { type: 'json' };
import tokenizer from './files/tokenizer.json' with { type: 'json' };

export const WEBLLM_SOURCE: OwnDescription = {
  kind: 'webllm',
  model: `${ORIGIN}/built-in/resolve/main/`,
  library: `${ORIGIN}/built-in/model.wasm`,
};

/** It is done before every load, so no stale or damaged copy lasts. */
export async function copyToWebllm(): Promise<void> {
  const { model: folder, library } = WEBLLM_SOURCE;
  const files: [cacheName: string, url: string, contents: BodyInit][] = [
    [CACHES.config, folder + CONFIG_FILE, JSON.stringify(config)],
    [CACHES.weights, folder + INDEX_FILE, JSON.stringify(index)],
    [CACHES.weights, `${folder}tokenizer.json`, JSON.stringify(tokenizer)],
    [CACHES.weights, `${folder}params_shard_0.bin`, await readFile('WEIGHTS')],
    [CACHES.library, library, await readFile('LIBRARY')],
  ];
  await Promise.all(files.map((file) => putFile(...file))).catch(explainStorage);
}
