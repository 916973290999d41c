import { ModelType, prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, test } from 'vitest';
import { TASKS } from '../../tasks/registry.ts';
import { CATALOG, findEntry, listedFiles, variantId } from './catalog.ts';
import { recommendation } from './recommended.ts';
import { SHORTLIST } from './shortlist.ts';
import { describeWebllm } from './source.ts';

const chatModels = prebuiltAppConfig.model_list.filter(
  ({ model_type }) => model_type !== ModelType.embedding,
);

test('the copy of WebLLM’s list is up to date', async () => {
  const lines = chatModels.map(({ model_id, model_lib, vram_required_MB }) => {
    const record = { library: model_lib.split('/').at(-1), megabytes: Math.round(vram_required_MB) };
    return `  "${model_id}": ${JSON.stringify(record)}`;
  });
  await expect(`{\n${lines.join(',\n')}\n}\n`).toMatchFileSnapshot('records.json');
});

test('every chat model is in the catalog, at WebLLM’s addresses and on the hosts that the page names', () => {
  expect(CATALOG.flatMap(({ variants }) => variants)).toHaveLength(chatModels.length);
  for (const { model_id, model, model_lib } of chatModels) {
    expect(listedFiles(model_id)).toEqual({ folder: `${model}/resolve/main/`, library: model_lib });
    const hosts = [model, model_lib].map((url) => new URL(url).host);
    expect(hosts).toEqual(['huggingface.co', 'raw.githubusercontent.com']);
  }
});

const OFFERED_BEFORE = [
  ...['SmolLM2-360M-Instruct', 'SmolLM2-1.7B-Instruct', 'Llama-3.2-1B-Instruct'],
  ...['Qwen2.5-0.5B-Instruct', 'Qwen2.5-1.5B-Instruct', 'Qwen2.5-Coder-1.5B-Instruct'],
];

test.each([...SHORTLIST.map(({ id }) => id), ...OFFERED_BEFORE])('%s comes in both precisions', (name) => {
  const variants = [true, false].map((hasF16) => variantId(findEntry(name), hasF16));
  expect(variants).toEqual([`${name}-q4f16_1-MLC`, `${name}-q4f32_1-MLC`]);
});

test.each([
  ['word', 4.3e9, true, 'Qwen3-4B'],
  ['word', 4.3e9, false, 'Qwen3-1.7B'],
  ['word', 3e9, true, 'Qwen3-1.7B'],
  ['code', 3e9, true, 'Qwen2.5-Coder-1.5B-Instruct'],
  ['code', 1e9, true, 'Qwen3-0.6B'],
])('for %s in %d bytes, with f16 %s, it recommends %s', (task, likelyBytes, f16, model) => {
  expect(recommendation(TASKS[task], { likelyBytes, f16 })).toBe(model);
});

test.each(['', '/', '/tree/main', '/resolve/main/', '/blob/main/mlc-chat-config.json'])(
  'a weights address may end in %j',
  (end) => {
    const { model } = describeWebllm({
      model: `https://huggingface.co/me/mine${end}`,
      library: 'https://example.org/a.wasm',
    });
    expect(model).toBe('https://huggingface.co/me/mine/resolve/main/');
  },
);

test('a weights address without a library is refused', () => {
  expect(() => describeWebllm({ model: 'https://huggingface.co/me/mine' })).toThrow(/also needs `library`/);
});
