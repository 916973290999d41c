import { expect, onTestFinished, test } from 'vitest';
import { completion, mockEndpoint } from '../../../tests/support/mock-endpoint.ts';
import { endpointTextModel } from './client.ts';

const OPENING = '```js\nreturn';
const TOKEN = { token: ' 1', top_logprobs: [{ token: ' 1', logprob: -0.5 }] };
const TOKENS = [{ token: ' 1', likeliest: [{ token: ' 1', logprob: -0.5 }] }];
const QUESTION = { role: 'user', content: 'One?' };

function writing(text) {
  return ({ logprobs }) => {
    const sent = completion(text);
    sent.choices[0].logprobs = logprobs && { content: [TOKEN] };
    return sent;
  };
}

async function ask(owner, respond, more) {
  const server = await mockEndpoint(respond);
  onTestFinished(server.close);
  server.models = [{ id: 'small', owned_by: owner }];
  const request = {
    messages: [QUESTION],
    maxTokens: 9,
    temperature: 0,
    seed: 1,
    readTokens: true,
    opening: OPENING,
  };
  const reply = await endpointTextModel({ url: server.origin })(
    { ...request, ...more },
    new AbortController().signal,
  );
  return { reply, body: server.requests.at(-1).body };
}

test.each([
  ['llamacpp', {}],
  ['vllm', { continue_final_message: true, add_generation_prompt: false }],
])('%s is sent an opening as the last message', async (owner, fields) => {
  const { reply, body } = await ask(owner, writing(' 1'));
  expect(body).toMatchObject({
    messages: [QUESTION, { role: 'assistant', content: OPENING }],
    logprobs: true,
    ...fields,
  });
  expect(reply).toMatchObject({ text: `${OPENING} 1`, tokens: TOKENS });
});

test('a stream gives its tokens, and is shown after the opening', async () => {
  const { usage } = completion('');
  const choices = [{ delta: { content: ' 1' }, logprobs: { content: [TOKEN] }, finish_reason: 'stop' }];
  const shown = [];
  const { reply } = await ask('vllm', () => ({ chunks: [{ choices, usage }] }), {
    onText: (text) => shown.push(text),
  });
  expect([reply.tokens, shown]).toEqual([TOKENS, [`${OPENING} 1`]]);
});

test('an opening that is sent back stands once', async () => {
  expect((await ask('llamacpp', writing(`${OPENING} 1`))).reply).toMatchObject({
    text: `${OPENING} 1`,
    tokens: TOKENS,
  });
});

test('a reply that ends at its opening has still gone on from it', async () => {
  expect((await ask('vllm', () => completion(''))).reply).toMatchObject({ text: OPENING, tokens: [] });
});

test('a fault that is no refusal is not put down to the opening', async () => {
  const respond = (body) => (body.messages.length > 1 ? { status: 401, body: {} } : completion('1'));
  await expect(ask('vllm', respond)).rejects.toThrow(/key/);
});

const AFRESH = '```js\nlet a';
const refusing = (body) =>
  body.messages.length > 1
    ? { status: 400, body: { error: { message: 'No prefill.' } } }
    : writing(AFRESH)(body);

test.each([
  ['ignores an opening', 'llamacpp', writing(AFRESH)],
  ['refuses one', 'llamacpp', refusing],
  ['is not known to take one', 'library', writing(AFRESH)],
])('a server that %s gives a whole reply, with no tokens to fork', async (_, owner, respond) => {
  const { reply } = await ask(owner, respond);
  expect([reply.text, reply.tokens]).toEqual([AFRESH, undefined]);
});
