// Fills the caches that WebLLM loads from. Its own download keeps whatever it is sent, for ever, names no
// file when it fails, and never gives up on a silent host.
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { clipped } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { SilenceAlarm, wait } from '../wait.ts';
import { notLoaded } from './fault-words.ts';
import { folderAt } from './folder-address.ts';
import type { ModelFiles } from './source.ts';
import {
  CACHES,
  CONFIG_FILE,
  INDEX_FILE,
  isNeverCached,
  putFile,
  shardsOf,
  tensorIndex,
  TOKENIZER_FILES,
} from './stored.ts';

const FILES_AT_ONCE = 4;
const SILENT_SECONDS = 60;
/** A change of network cuts every connection, so a cut one gets a second try. */
const RETRY_SECONDS = 1;
const KEPT = 'The finished files are kept.';

const chatConfig = z.object({ tokenizer_files: z.array(z.string()) });

interface Part {
  cacheName: string;
  url: string;
  /** Known for shards. */
  bytes?: number;
  /** What is wrong with these contents, as far as can be told. */
  flaw(contents: Blob): Promise<string | undefined> | string | undefined;
}

const jsonPart = (cacheName: string, url: string, schema: z.ZodMiniType, what: string): Part => ({
  cacheName,
  url,
  flaw: async (contents) =>
    schema.safeParse(parseJson(await contents.text())).success ? undefined : `is not ${what}`,
});

const libraryPart = (url: string): Part => ({
  cacheName: CACHES.library,
  url,
  flaw: async (contents) =>
    WebAssembly.validate(await contents.arrayBuffer()) ? undefined : 'is not a WebAssembly model library',
});

const shardPart = (url: string, bytes: number): Part => ({
  cacheName: CACHES.weights,
  url,
  bytes,
  flaw: ({ size }) => (size === bytes ? undefined : `has ${size} bytes, and should have ${bytes}`),
});

const stored = async ({ cacheName, url }: Part): Promise<Blob | undefined> =>
  (await caches.match(url, { cacheName }))?.blob();

/** Each group can be listed only once those before it are stored. The shards come last. */
async function* groupsOf({ folder, library }: ModelFiles): AsyncGenerator<Part[]> {
  const config = jsonPart(CACHES.config, folder + CONFIG_FILE, chatConfig, 'a model’s configuration');
  yield [config];
  const { data } = chatConfig.safeParse(parseJson((await (await stored(config))?.text()) ?? ''));
  const name = TOKENIZER_FILES.find((known) => data?.tokenizer_files.includes(known));
  const tokenizer = jsonPart(CACHES.weights, `${folder}${name}`, z.object({}), 'a tokenizer');
  yield [
    jsonPart(CACHES.weights, folder + INDEX_FILE, tensorIndex, 'an index of MLC weights'),
    ...(isNeverCached(library) ? [] : [libraryPart(library)]),
    ...(name === undefined
      ? []
      : [name.endsWith('.json') ? tokenizer : { ...tokenizer, flaw: () => undefined }]),
  ];
  yield [...((await shardsOf(folder)) ?? [])].map(([url, bytes]) => shardPart(url, bytes));
}

/** It stops there, since the user was told that this load needs no download. */
async function removeDamaged(files: ModelFiles): Promise<void> {
  const names: string[] = [];
  for await (const group of groupsOf(files)) {
    for (const part of group) {
      const isSound = await stored(part)
        .then(async (contents) => !contents || !(await part.flaw(contents)))
        .catch(() => false);
      if (isSound) continue;
      await (await caches.open(part.cacheName)).delete(part.url);
      names.push(part.url.slice(part.url.lastIndexOf('/') + 1));
    }
  }
  if (names.length === 0) return;
  const wayOn = folderAt(files.folder)
    ? 'Add its folder again under Models.'
    : 'Try again to fetch only what is missing.';
  throw notLoaded(
    `Damaged in the browser’s cache, and now removed: ${clipped(names.join(', '), 200)}. ${wayOn}`,
  );
}

async function receive(
  url: string,
  onBytes: (bytes: number) => void,
  signal: AbortSignal,
  triesLeft = 1,
): Promise<Blob> {
  const alarm = new SilenceAlarm(SILENT_SECONDS);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let response: Response | undefined;
  try {
    // The HTTP cache would hold a second copy, and would hand a damaged one back.
    response = await fetch(url, { cache: 'no-store', signal: AbortSignal.any([signal, alarm.signal]) });
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let bytes = 0, next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      alarm.restart();
      chunks.push(next.value);
      onBytes((bytes += next.value.length));
    }
  } catch (cause) {
    signal.throwIfAborted();
    if (!alarm.signal.aborted && triesLeft > 0)
      return wait(RETRY_SECONDS, signal).then(() => receive(url, onBytes, signal, triesLeft - 1));
    const why = alarm.signal.aborted
      ? `The download of ${url} stalled for ${SILENT_SECONDS} seconds.`
      : response
        ? `The download of ${url} was cut off.`
        : `Could not reach ${url}, or its host does not allow this page’s origin.`;
    throw notLoaded(`${why} Check the connection, and try again. ${KEPT}`, cause);
  } finally {
    alarm.cancel();
  }
  if (response.ok) return new Blob(chunks);
  const mayPass = response.status === 429 || response.status >= 500;
  throw notLoaded(
    `${url} answered ${response.status}. ${mayPass ? 'Try again later.' : 'Check the address.'} ${KEPT}`,
  );
}

/** Checks the stored files, and fetches the missing ones. Only a file that passes its check is stored. */
export async function download(
  files: ModelFiles,
  onProgress: (fraction: number) => void,
  cancel?: AbortSignal,
): Promise<void> {
  await removeDamaged(files);
  const failure = new AbortController();
  const signal = AbortSignal.any(cancel ? [cancel, failure.signal] : [failure.signal]);
  for await (const group of groupsOf(files)) {
    const total = group.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
    const missing: Part[] = [];
    for (const part of group)
      if (!(await caches.match(part.url, { cacheName: part.cacheName }))) missing.push(part);
    let lacking = missing.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
    let percent: number | undefined;
    const fetchPart = async (part: Part): Promise<void> => {
      let counted = 0;
      const count = (bytes: number): void => {
        const arrived = Math.min(bytes, part.bytes ?? 0);
        [lacking, counted] = [lacking - (arrived - counted), arrived];
        const now = total === 0 ? 0 : Math.floor(100 * (1 - lacking / total));
        if (now !== percent) onProgress((percent = now) / 100);
      };
      signal.throwIfAborted();
      count(0);
      const contents = await receive(part.url, count, signal);
      const flaw = await part.flaw(contents);
      if (flaw)
        throw notLoaded(
          `${part.url} ${flaw}. Check the address, and that no sign-in page or proxy is in the way. ${KEPT}`,
        );
      await putFile(part.cacheName, part.url, contents);
    };
    await pLimit(FILES_AT_ONCE).map(missing, (part) =>
      fetchPart(part).catch((error: unknown) => failure.abort(error)),
    );
    signal.throwIfAborted();
  }
}
