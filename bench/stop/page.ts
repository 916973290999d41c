// Runs in the browser: starts searches in the worker, and stops them as the page's Stop button does.
import { proxy, type Remote, wrap } from 'comlink';
import { describeWebllm, type WebllmSource } from '../../src/models/webllm/source.ts';
import { resolveSettings, type SearchRequest } from '../../src/settings.ts';
import type { SearchApi } from '../../workers/search-api.ts';
import { now, PASS_CHANNEL, passesFrom, type PassNews, type Phase } from './passes.ts';

export interface StopPlan {
  request: SearchRequest;
  fastPath: boolean;
  /** Stop is sent once this many passes of the phase have been queued, and then this share of a recent pass has gone by. */
  when: { phase: Phase; passes: number; share: number };
}

export interface Stop {
  passesAfter: number;
  /** Until the GPU is free, over the longest pass of the run. */
  waitRatio: number;
  longestPassMs: number;
}

const channel = new BroadcastChannel(PASS_CHANNEL);
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const api = wrap<SearchApi>(worker) as unknown as { [Part in keyof SearchApi]: Remote<SearchApi[Part]> };
const lastPassMs: Record<Phase, number> = { prefill: 0, decode: 0 };

/** The news up to the item that `isLast` picks. */
function listen(isLast: (item: PassNews) => boolean): Promise<PassNews[]> {
  const [news, done] = [[] as PassNews[], new AbortController()];
  return new Promise((resolve) => {
    const hear = ({ data }: MessageEvent<PassNews>): void => {
      news.push(data);
      if (!isLast(data)) return;
      done.abort();
      resolve(news);
    };
    channel.addEventListener('message', hear, { signal: done.signal });
  });
}

const ready = listen(({ type }) => type === 'ready');

async function untilIdle(): Promise<void> {
  channel.postMessage('idle?');
  await listen(({ type }) => type === 'idle');
}

export async function load(source: WebllmSource, fastPath: boolean): Promise<void> {
  await ready;
  let path: string | undefined;
  await api.models.load(
    describeWebllm(source),
    { model: { fastPath } },
    proxy((update) => update.type === 'engine' && (path = update.report.path)),
  );
  await untilIdle();
  if ((path === 'fast') !== fastPath) throw new Error(`The model took the ${path} path.`);
}

export async function stopOnce(source: WebllmSource, { request, fastPath, when }: StopPlan): Promise<Stop> {
  const { settings } = resolveSettings(request, { model: describeWebllm(source) });
  const allNews = listen(({ type }) => type === 'idle');
  let [queued, stoppedAt, ending] = [0, NaN, ''];
  void listen((item) => item.type === 'queued' && item.phase === when.phase && ++queued === when.passes).then(
    () =>
      setTimeout(() => {
        stoppedAt = now();
        void api.job.command('stop');
      }, when.share * lastPassMs[when.phase]),
  );
  await api.runs.run(
    { settings },
    { model: { fastPath } },
    proxy((update) => update.type === 'run' && (ending = update.head.error ?? update.head.status)),
  );
  if (ending !== 'cancelled') throw new Error(`The search ended before it was stopped: ${ending}`);
  await untilIdle();
  const passes = passesFrom(await allNews);
  for (const { phase, start, end } of passes) lastPassMs[phase] = end - start;
  const longestPassMs = Math.max(...passes.map(({ start, end }) => end - start));
  return {
    passesAfter: passes.filter(({ start }) => start > stoppedAt).length,
    waitRatio: Math.max(0, ...passes.map(({ end }) => end - stoppedAt)) / longestPassMs,
    longestPassMs,
  };
}
