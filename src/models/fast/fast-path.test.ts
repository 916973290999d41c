// The planning of passes, over a runtime that refuses whatever would abort the real one.
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deriveSeed } from '../../search/random.ts';
import { FastPath } from './fast-path.ts';

const PAGE = 16;
const STOP = 0;
const codes = (text) => [...text].map((character) => character.codePointAt(0));
const vocabulary = {
  encodeChat: (messages) => codes(messages.map(({ content }) => content).join('')),
  encode: codes,
  decode: (tokens) => String.fromCodePoint(...tokens),
  stopTokens: [STOP],
  stopStrings: ['zz'],
  contextTokens: 1000,
};

/** Its logits are a hash of the whole sequence, so any token out of place changes the reply. Greedy text never ends. */
function strictRuntime(pages) {
  const sequences = new Map();
  const freePages = () => pages - new Set([...sequences.values()].flatMap(({ held }) => held)).size;
  const put = (id, tokens, shared) => {
    const held = Array.from({ length: Math.ceil(tokens.length / PAGE) }, (_, page) => shared[page] ?? {});
    sequences.set(id, { tokens, held });
    if (freePages() < 0) throw new Error('out of pages');
  };
  const fork = (parent, child, length) => {
    const { tokens, held } = sequences.get(parent);
    if (length > tokens.length) throw new Error('fork past the end');
    put(child, tokens.slice(0, length), held.slice(0, Math.floor(length / PAGE)));
  };
  const answer = (hash, probe) =>
    probe.tokens?.map((token) => (deriveSeed(hash, token) % 1000) / 300) ?? [
      codes('\0abcdefghijklmnz')[probe.temperature === 0 ? 1 : deriveSeed(hash, probe.seed) % 16],
    ];
  return {
    ...{ pages, maxRows: 4, maxPassTokens: 24, freePages, fork, sequences, passes: [] },
    add: (id) => put(id, [], []),
    trim: (id, count) => fork(id, id, sequences.get(id).tokens.length - count),
    remove: (id) => expect(sequences.delete(id)).toBe(true),
    async forward(rows) {
      this.passes.push(rows.map(({ tokens }) => vocabulary.decode(tokens)));
      for (const { sequence, tokens } of rows)
        put(sequence, [...sequences.get(sequence).tokens, ...tokens], sequences.get(sequence).held);
      const listed = rows.flatMap(({ sequence }) => sequences.get(sequence).held).length;
      if (listed > pages || rows.length > 4 || rows.flatMap(({ tokens }) => tokens).length > 24)
        throw new Error('pass too large');
      return rows.flatMap(({ sequence, probes }) =>
        probes.map((probe) => answer(sequences.get(sequence).tokens.reduce(deriveSeed, 1), probe)),
      );
    },
  };
}

function open(pages = 100) {
  const runtime = strictRuntime(pages);
  const fast = new FastPath(runtime, vocabulary, pLimit(1), () => undefined);
  const ask = ({ prompt, signal = new AbortController().signal, techniques, ...request }) =>
    fast.generate(
      { messages: [{ content: prompt }], maxTokens: 20, temperature: 1, seed: 1, ...request },
      signal,
      techniques,
    );
  return { runtime, fast, ask };
}
const VERDICT = { choices: ['Y', 'N'], readFirstToken: true, maxTokens: 1 };

test('batched in a cache of any size, replies are those of each request alone', () => {
  const requests = fc.record({
    prompt: fc
      .array(fc.constantFrom('a', 'b', 'shared start of prompts'), { minLength: 1, maxLength: 2 })
      .map((parts) => parts.join('')),
    seed: fc.nat(3),
    kind: fc.constantFrom({}, { maxTokens: 2 }, VERDICT, { choices: ['1', '10', '1 + 2', '3 + 4'] }),
  });
  const property = async (list, pages) => {
    const [together, alone] = [open(pages), open(pages)];
    const techniques = { sharing: false, skipping: false, batching: false };
    const replies = async ({ ask }, more) =>
      (await Promise.all(list.map(({ kind, ...request }) => ask({ ...request, ...kind, ...more })))).map(
        (reply) => ({ ...reply, usage: reply.usage.generatedTokens }),
      );
    expect(await replies(together)).toEqual(await replies(alone, { techniques }));
    together.fast.cache.clear();
    expect(together.runtime.sequences.size).toBe(0);
  };
  return fc.assert(
    fc.asyncProperty(
      fc.array(requests, { maxLength: 12, size: 'max' }),
      fc.integer({ min: 4, max: 12 }),
      property,
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('a shared prefix is computed once, and logits that were read need no second pass', async () => {
  const { runtime, ask } = open();
  await Promise.all(
    ['rules: 12', 'rules: 34', 'rules: 56', 'rules: 12'].map((prompt) => ask({ prompt, ...VERDICT })),
  );
  expect((await ask({ prompt: 'rules: 34', ...VERDICT })).usage.computedPromptTokens).toBe(0);
  expect(runtime.passes).toEqual([['rules: 12'], ['34', '56']]);
});

test('tokens that the choices force are fed in one pass, and charged as if decoded', async () => {
  const { runtime, ask } = open();
  const { text, usage } = await ask({ prompt: 'q', choices: ['13 - 9 left', '13 - 4 left'] });
  expect(runtime.passes).toEqual([['q13 - ']]);
  expect(usage.generatedTokens).toBe(text.length + 1);
});

test('a finished branch leaves the batch, and a waiting one joins at once', async () => {
  const { runtime, ask } = open();
  await Promise.all(
    [1, 3, 3, 3, 1].map((maxTokens, index) => ask({ prompt: String(index), maxTokens, temperature: 0 })),
  );
  expect(runtime.passes.map((rows) => rows.length)).toEqual([4, 4, 3]);
  expect(runtime.passes[1].at(-1)).toBe('4');
});

test('the least recently used prompt is the one evicted', async () => {
  const { ask } = open(3);
  const computed = [];
  for (const prompt of ['aa', 'bb', 'cc', 'aa', 'dd', 'aa', 'bb'])
    computed.push((await ask({ prompt, ...VERDICT })).usage.computedPromptTokens);
  expect(computed).toEqual([2, 2, 2, 0, 2, 0, 2]);
});

test('a cancelled request takes no further pass, and the others go on', async () => {
  const [{ runtime, ask }, stopper] = [open(), new AbortController()];
  const { forward } = runtime;
  runtime.forward = (rows) => (stopper.abort(new Error('stopped')), forward.call(runtime, rows));
  const [cancelled, other] = await Promise.allSettled([
    ask({ prompt: '1', temperature: 0, signal: stopper.signal }),
    ask({ prompt: '2', maxTokens: 3, temperature: 0 }),
  ]);
  expect([cancelled.reason.message, other.status]).toEqual(['stopped', 'fulfilled']);
  expect(runtime.passes.map((rows) => rows.length)).toEqual([2, 1, 1]);
});

test('a reply that ends leaves alone the tokens that its twin still needs', async () => {
  const { runtime, ask } = open();
  await Promise.all([5, 7].map((maxTokens) => ask({ prompt: 'q', maxTokens, temperature: 0 })));
  expect(runtime.passes.flat().join('')).toBe('qaaaaaa');
});

test('a pass that fails fails every waiting request', async () => {
  const { runtime, ask } = open();
  runtime.forward = () => Promise.reject(new Error('device lost'));
  const outcomes = await Promise.allSettled([...'123456'].map((prompt) => ask({ prompt })));
  expect(outcomes.map(({ reason }) => reason.message)).toEqual(Array(6).fill('device lost'));
});

test('passes shrink to suit a slow device', async () => {
  const [{ runtime, ask }, clock] = [open(), vi.spyOn(performance, 'now')];
  onTestFinished(() => clock.mockRestore());
  // Each token takes 40 ms.
  clock.mockImplementation(() => 40 * runtime.passes.flat().join('').length);
  await ask({ prompt: 'x'.repeat(54), ...VERDICT });
  expect(runtime.passes.map(([tokens]) => tokens.length)).toEqual([24, 20, 10]);
});

test("a reply ends before the request's stop string", async () => {
  const { ask } = open();
  expect(await ask({ prompt: 'a', temperature: 0, stop: ['aaa'] })).toMatchObject({
    text: '',
    cutOff: false,
    usage: { generatedTokens: 3 },
  });
});
