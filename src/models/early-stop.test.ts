import { describe, expect, onTestFinished, test } from 'vitest';
import { completion, mockEndpoint } from '../../tests/support/mock-endpoint.ts';
import { nodesOf } from '../../tests/support/scripted-model.ts';
import { customModel, endpointModel, solve } from '../index.ts';
import { decode } from './fast/decoding.ts';
import { PromptedResponder } from './prompted.ts';

const fenced = (code) => `\`\`\`js\n${code}\n\`\`\`\n\n`;
const ADD = 'function add(a, b) {\n  return a + b;\n}';
const [CALLER, HELPER] = ['const add = (a, b) => sum(a, b);', 'const sum = (a, b) => a + b;'];
const RAMBLING = 'It works as follows. '.repeat(50);
const CODE = { task: 'code', problem: 'function add(a, b)\nadd(1, 2) => 3', method: 'direct' };
const REGEX = { task: 'regex', problem: 'Match: 123\nReject: 12', method: 'direct' };
const options = { maxTokens: 2000 };

/** Writes `reply` up to the first stop string, at a token a character. */
function upToStop(reply, stop = []) {
  const text = reply.slice(0, Math.min(...stop.map((mark) => reply.indexOf(mark)).filter((at) => at >= 0)));
  return { text, usage: { promptTokens: 10, generatedTokens: text.length } };
}

async function serverFor(respond, onText) {
  const server = await mockEndpoint(respond);
  onTestFinished(server.close);
  return endpointModel({ url: server.origin, onText });
}

function written(reply, { stop }) {
  const { text } = upToStop(reply, stop);
  return completion(text, { usage: { prompt_tokens: 10, completion_tokens: text.length } });
}

function decoding(reply, prompting) {
  const vocabulary = {
    decode: (tokens) => String.fromCodePoint(...tokens),
    stopTokens: [0],
    stopStrings: [],
  };
  const next = async ({ length }) => [reply.codePointAt(length) ?? 0];
  const text = async (request) => {
    const { generatedTokens, ...rest } = await decode(request, { vocabulary, next, room: request.maxTokens });
    return { ...rest, usage: { generatedTokens, promptTokens: 10, computedPromptTokens: 10 } };
  };
  const thinker = (tree, wording) => new PromptedResponder(text, tree, wording, prompting);
  return { description: { kind: 'custom', name: 'decoder' }, concurrency: 1, thinker };
}

describe.each([
  ['the fast path', decoding],
  ['a server', (reply) => serverFor((body) => written(reply, body))],
  ['a function', (reply) => customModel({ name: 'f', generate: async ({ stop }) => upToStop(reply, stop) })],
])('on %s', (_name, modelOf) => {
  test.each([
    [CODE, `Here it is:\n${fenced(ADD)}`, ADD],
    [CODE, fenced(`${ADD}\n\n// Example usage:\n${'add(1, 2);\n'.repeat(90)}`), ADD],
    [CODE, `${ADD}\nconsole.log(add(1, 2));\n`, ADD],
    [REGEX, fenced('\\d{3}'), '^\\d{3}$'],
    [REGEX, '^\\d{3}$\n\nExplanation:\n', '^\\d{3}$'],
  ])('reply %# ends with its answer', async (search, start, answer) => {
    const run = await solve({ ...search, options, model: await modelOf(start + RAMBLING) });
    expect(run).toMatchObject({ status: 'verified', answer, notes: [], spent: { calls: 1 } });
    expect(run.spent.generatedTokens).toBeLessThan(70);
  });

  test.each([
    [CODE, fenced(CALLER) + fenced(HELPER), `${HELPER}\n\n${CALLER}`],
    // The host has a global of this name, but the sandbox has not.
    [
      CODE,
      (fenced(CALLER) + fenced(HELPER)).replaceAll('sum', 'Event'),
      `${HELPER}\n\n${CALLER}`.replaceAll('sum', 'Event'),
    ],
    [CODE, fenced('add(1, 2)') + fenced(ADD), ADD],
    [CODE, fenced('function add(a, b) {}') + fenced(ADD), ADD],
    [CODE, `<think>\n${fenced('const add = () => 3')}</think>\n${fenced(ADD)}`, ADD],
    [CODE, `Okay, a draft:\n${fenced('const add = () => 3')}</think>\n${fenced(ADD)}`, ADD],
    [REGEX, fenced('123') + fenced('^\\d{3}$'), '^\\d{3}$'],
  ])('reply %# goes on past a block that is not all of the answer', async (search, start, answer) => {
    const run = await solve({ ...search, options, model: await modelOf(start + RAMBLING) });
    expect(run).toMatchObject({ status: 'verified', answer, spent: { steps: 1 } });
  });
});

test('a word problem ends at its answer, but not at a guess before the working', async () => {
  const start = 'The answer is: 20\n6 * 14 = 84\nThe answer is: 84\n';
  const model = decoding(start + RAMBLING);
  const run = await solve({ task: 'word', problem: 'What is 6 times 14?', method: 'cot', model });
  expect(run).toMatchObject({ answer: '84', spent: { generatedTokens: start.length } });
});

test('thinking is not ended by a draft in it', async () => {
  const start = `${fenced('const add = () => 3')}</think>\n${fenced(ADD)}`;
  const run = await solve({ ...CODE, model: decoding(start + RAMBLING, { thinking: true }) });
  expect(run).toMatchObject({ answer: ADD, spent: { generatedTokens: start.length - 1 } });
});

test('a reply that is asked for again has the same seed, is charged twice, and keeps to the budget', async () => {
  const [reply, seeds] = [fenced(CALLER) + fenced(HELPER), []];
  const generate = async ({ stop, seed, maxTokens }) => {
    seeds.push(seed);
    return {
      ...upToStop(reply.slice(0, maxTokens), stop),
      cutOff: stop.length === 0 && maxTokens < reply.length,
    };
  };
  const model = customModel({ name: 'f', generate });
  const { spent } = await solve({ ...CODE, model });
  expect(seeds).toEqual([seeds[0], seeds[0]]);
  expect(spent).toMatchObject({
    promptTokens: 20,
    generatedTokens: reply.length + `\`\`\`js\n${CALLER}`.length,
  });
  const short = await solve({ ...CODE, model, budget: { generatedTokens: 60 } });
  expect(short).toMatchObject({ status: 'not-found', spent: { generatedTokens: 60 } });
});

test('watching a server does not change where its replies end', async () => {
  const respond = (body) => written(fenced(ADD) + RAMBLING, body);
  const [plain, watched] = [await serverFor(respond), await serverFor(respond, () => undefined)];
  expect((await solve({ ...CODE, model: watched })).events).toEqual(
    (await solve({ ...CODE, model: plain })).events,
  );
});

test.each([
  [4, ADD.length + 6],
  [0, fenced(ADD).length + RAMBLING.length],
])('a server that allows %i stop strings is sent no more', async (most, generatedTokens) => {
  const model = await serverFor((body) =>
    body.stop?.length > most ? { status: 400, body: 'Too many' } : written(fenced(ADD) + RAMBLING, body),
  );
  expect(await solve({ ...CODE, options, model })).toMatchObject({ answer: ADD, spent: { generatedTokens } });
});

describe.each([
  ['a server', (text, finish) => serverFor(() => completion(text, { finish }))],
  [
    'a stream',
    (text, finish) =>
      serverFor(
        () => completion(text, { finish }),
        () => undefined,
      ),
  ],
  [
    'a function',
    (text, finishReason) => customModel({ name: 'f', generate: async () => ({ text, finishReason }) }),
  ],
])('from %s', (_name, modelOf) => {
  const search = async (finish, method) =>
    solve({
      task: 'word',
      problem: 'What is 6 times 14?',
      method,
      model: await modelOf('The answer is: 84\nSo', finish),
    });

  test.each([
    ['abort', 'direct'],
    ['error', 'cot'],
    ['content_filter', 'cot'],
  ])('a reply that ends in %s gives %s no answer', async (finish, method) => {
    const run = await search(finish, method);
    expect(run).toMatchObject({
      status: 'not-found',
      notes: expect.arrayContaining([expect.stringContaining(finish)]),
    });
    expect(nodesOf(run)[run.best].rejected).toBe('The reply was broken off.');
  });

  test.each(['eos_token', 'length', null])('a reply that ends in %s is read', async (finish) => {
    expect((await search(finish, 'cot')).answer).toBe('84');
  });
});
