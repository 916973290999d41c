import { PromptedResponder } from '../../src/models/prompted.ts';

/**
 * A prompted model whose replies come from `respond(question, request)`, as text or as a partial
 * reply. It counts one token for two characters, and obeys `maxTokens`.
 */
export function scriptedModel(respond, { concurrency = 1 } = {}) {
  const requests = [];
  const text = async (request, signal) => {
    requests.push(request);
    const given = await respond(request.messages.at(-1).content, request, signal);
    const reply = typeof given === 'string' ? { text: given } : given;
    const wanted = request.readFirstToken ? 1 : Math.ceil(reply.text.length / 2) + 1;
    const cutOff = wanted > request.maxTokens;
    const promptTokens = Math.ceil(request.messages.map(({ content }) => content).join('').length / 2);
    return {
      cutOff,
      usage: {
        generatedTokens: Math.min(wanted, request.maxTokens),
        promptTokens,
        computedPromptTokens: promptTokens,
      },
      ...reply,
      text: cutOff ? reply.text.slice(0, request.maxTokens * 2) : reply.text,
    };
  };
  const description = { kind: 'custom', name: 'scripted' };
  return {
    description,
    concurrency,
    requests,
    thinker: (tree, wording) => new PromptedResponder(text, tree, wording),
  };
}

export const verdict = (yes) => ({
  text: 'Yes',
  firstTokens: [
    { token: 'Yes', logprob: Math.log(yes) },
    { token: 'No', logprob: Math.log(1 - yes) },
  ],
});

/** A value or a rating that depends on the seed alone, if the request asks for one. */
export function seededVerdict({ seed, readFirstToken, messages: [{ content }] }) {
  if (readFirstToken) return seed % 5 === 0 ? 'No' : verdict((seed % 97) / 100 + 0.01);
  if (content.includes('impossible')) return ['sure', 'likely', 'impossible', 'hm'][seed % 4];
  return content.startsWith('Rate') ? String(seed % 12) : undefined;
}

/** Game of 24 replies that depend on the seed alone, and are a fair mix of good and bad. */
export function seededReply(question, request) {
  const { seed, choices } = request;
  const valued = seededVerdict(request);
  if (valued) return valued;
  if (choices) return seed % 11 === 0 ? 'hmm' : choices[seed % choices.length];
  const [a, b, c = a, d = b] = question.match(/-?\d+(?:\/\d+)?/g);
  const lines = [`${a} + ${b}`, `${b} * ${c}`, `${d} - ${a}`, '99 + 1 = 100', 'no idea'];
  return [...lines.slice(seed % 3), `Answer: ${a} + ${b} ${'+*'[seed % 2]} ${c} + ${d}`].join('\n');
}

export const nodesOf = (run) => run.events.flatMap((event) => (event.type === 'node' ? [event.node] : []));
export const repliesOf = (run, kind) =>
  run.events.filter((event) => event.type === 'reply' && event.work.kind === kind);
