import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, test } from 'vitest';
import { CATALOG, listedFiles, variantId } from './catalog.ts';
import { describeWebllm } from './source.ts';

test.each(CATALOG)('$id agrees with WebLLM’s records and the hosts that the page names', (entry) => {
  for (const precision of ['f16', 'f32']) {
    const record = prebuiltAppConfig.model_list.find(
      ({ model_id }) => model_id === variantId(entry, precision === 'f16'),
    );
    expect(Math.round(record.vram_required_MB)).toBe(entry.gpuMegabytes[precision]);
    expect(listedFiles(record.model_id)).toEqual({
      folder: `${record.model}/resolve/main/`,
      library: record.model_lib,
    });
    expect(record.buffer_size_required_bytes).toBeUndefined();
    expect([record.model, record.model_lib].map((url) => new URL(url).host)).toEqual([
      'huggingface.co',
      'raw.githubusercontent.com',
    ]);
  }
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
