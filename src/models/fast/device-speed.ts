import type { DeviceSpeed } from './report.ts';
import type { FastPath } from './fast-path.ts';

const LONG_PASS_TOKENS = 128;
const SHORT_PASSES = 3;

/** Times a long pass and a few short ones. The batcher sizes its passes from the same. */
export async function measureDevice(fast: FastPath): Promise<DeviceSpeed> {
  const tokens: number[] = [];
  async function secondsFor(count: number): Promise<number> {
    tokens.push(...Array.from({ length: count }, (_, index) => index));
    const started = performance.now();
    await fast.probe([...tokens], { tokens: [0] });
    return (performance.now() - started) / 1000;
  }
  const count = Math.min(fast.batcher.passTokens, LONG_PASS_TOKENS, fast.cacheTokens - SHORT_PASSES);
  const long = await secondsFor(count);
  let short = Infinity;
  for (let pass = 0; pass < SHORT_PASSES; pass++) short = Math.min(short, await secondsFor(1));
  fast.cache.clear();
  return { decodeTokensPerSecond: 1 / short, prefillTokensPerSecond: count / long };
}
