import { afterEach, expect, test, vi } from 'vitest';
import { mayHold, probeGpu } from './gpu.ts';

const firefox = (system) => `Mozilla/5.0 (${system}; rv:147.0) Gecko/20100101 Firefox/147.0`;
const webkit = (system, browser) =>
  `Mozilla/5.0 (${system}) AppleWebKit/605.1.15 (KHTML, like Gecko) ${browser} Safari/605.1.15`;
const MAC = 'Macintosh; Intel Mac OS X 10.15';

const adapter = (limits) => ({
  limits: {
    maxComputeWorkgroupStorageSize: 32768,
    maxStorageBuffersPerShaderStage: 10,
    maxBufferSize: 2 ** 32,
    ...limits,
  },
  info: {},
  features: new Set(),
});

function probe(userAgent, found, more) {
  const gpu = found === undefined ? undefined : { requestAdapter: async () => found };
  vi.stubGlobal('navigator', { userAgent, gpu, ...more });
  return probeGpu();
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  [
    firefox(MAC),
    adapter({ maxStorageBuffersPerShaderStage: 9 }),
    /is 9, and models need 10.*no driver raises it. Use Chrome/,
  ],
  [firefox(MAC), undefined, /Intel Macs/],
  [firefox('X11; Linux x86_64'), undefined, /no WebGPU on Linux/],
  [firefox('Android 15; Mobile'), undefined, /no WebGPU on Android/],
  [firefox('Windows NT 10.0'), undefined, /version 141/],
  [firefox('Windows NT 10.0'), null, /graphics acceleration/],
  [webkit(MAC, 'Version/18.5'), undefined, /Safari 26/],
  [webkit('iPhone; CPU iPhone OS 18_5 like Mac OS X', 'CriOS/140.0'), undefined, /iOS 26/],
  [webkit('X11; Linux x86_64', 'Chrome/143.0'), null, /chrome:\/\/gpu/],
  [webkit('Linux; Android 10; K', 'Chrome/143.0 Mobile'), null, /Android 12/],
  [webkit('Windows NT 10.0', 'Chrome/143.0'), null, /graphics acceleration/],
])('%s is told what is true of it', async (userAgent, found, words) => {
  const { reason, remedy } = await probe(userAgent, found);
  expect(`${reason} ${remedy}`).toMatch(words);
});

test.each([
  [{ deviceMemory: 8 }, {}, true],
  [{ deviceMemory: 4 }, {}, false],
  [{ deviceMemory: 8, userAgent: 'Android' }, {}, false],
  [{ deviceMemory: 8 }, { maxBufferSize: 2 ** 28 }, false],
])('with %j and %j, a model of 3.4 GB is thought to fit: %s', async (machine, limits, fits) => {
  expect(mayHold(await probe('', adapter(limits), machine), 3.4e9)).toBe(fits);
});
