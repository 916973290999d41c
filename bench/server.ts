import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { ModelError } from '../src/errors.ts';
import { endpointTextModel } from '../src/models/endpoint/client.ts';
import { describeEndpoint } from '../src/models/endpoint/description.ts';
import type { Model } from '../src/models/model.ts';
import { PromptedResponder } from '../src/models/prompted.ts';
import type { TextModel, TextReply } from '../src/models/text-model.ts';
import { Journal } from './journal.ts';

export interface ServerFlags {
  url: string;
  model?: string;
  cache: string;
}

/** Saved replies are filed under the model's name, so a nameless one would be mixed up with the next. */
async function firstModelName(url: string, apiKey?: string): Promise<string> {
  const listed = await fetch(`${url}/models`, {
    headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
  })
    .then((response) => response.json() as Promise<{ data?: { id?: string }[] }>)
    .catch(() => undefined);
  const name = listed?.data?.[0]?.id;
  if (name) return name;
  throw new ModelError(`${url} lists no model. Start a server (npm run model), or pass --url and --model.`);
}

/** An endpoint whose replies are saved. A saved reply is charged as if computed. */
export async function connect(flags: ServerFlags): Promise<{ name: string; text: TextModel; model: Model }> {
  const apiKey = process.env.BRANCHWORK_API_KEY;
  const { url } = describeEndpoint(flags);
  const name = flags.model ?? (await firstModelName(url, apiKey));
  const description = describeEndpoint({ url, model: name });
  // A long reply from a busy server on a CPU can take many minutes.
  const live = endpointTextModel({ ...description, apiKey, timeoutSeconds: 3600 });
  const replies = new Journal<TextReply>(join(flags.cache, 'replies.jsonl'));
  const hash = (value: unknown): string =>
    createHash('sha256').update(JSON.stringify(value)).digest('base64');
  const text: TextModel = (request, signal) => {
    // Greedy replies and label probabilities don't depend on the seed, so puzzles can share them.
    const anySeed = hash([name, { ...request, seed: undefined }]);
    const shared = replies.get(anySeed);
    if (request.readFirstToken && shared && !shared.firstTokens) {
      return replies.getOrCompute(hash([name, request]), () => live(request, signal));
    }
    const seedless = request.temperature === 0 || request.readFirstToken;
    return replies.getOrCompute(seedless ? anySeed : hash([name, request]), () => live(request, signal));
  };
  return {
    name,
    text,
    model: {
      description,
      concurrency: 1,
      thinker: (tree, wording) => new PromptedResponder(text, tree, wording),
    },
  };
}
