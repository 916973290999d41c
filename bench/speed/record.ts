// Records a real model's replies to the workloads. They steer the timed searches, since the rig's are gibberish.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ModelError, solve } from '../../src/index.ts';
import { PromptedResponder } from '../../src/models/prompted.ts';
import type { TextModel, WrittenToken } from '../../src/models/text-model.ts';
import { COMMON_FLAGS, runCommand } from '../flags.ts';
import { connect } from '../server.ts';
import { chosenWorkloads, readRecordings, type Recording, RECORDING_FILE } from './workloads.ts';

const FIRST_TOKENS_KEPT = 2;
const LEAST_LOGPROB_KEPT = -4;

const abridged = ({ token, likeliest }: WrittenToken): WrittenToken => ({
  token,
  likeliest: likeliest
    .filter(({ logprob }) => logprob > LEAST_LOGPROB_KEPT)
    .map((chance) => ({ ...chance, logprob: Number(chance.logprob.toFixed(2)) })),
});

runCommand(async () => {
  const { values: flags } = parseArgs({ options: { ...COMMON_FLAGS, only: { type: 'string' } } });
  const workloads = chosenWorkloads(flags.only);
  const server = await connect(flags);
  const recordings = readRecordings();
  for (const [name, workload] of workloads) {
    const replies: Recording['replies'] = [];
    const text: TextModel = async (request, signal) => {
      const { firstTokens, tokens, ...rest } = await server.text(request, signal);
      const reply = {
        ...rest,
        firstTokens: firstTokens?.slice(0, FIRST_TOKENS_KEPT),
        tokens: tokens?.map(abridged),
      };
      replies.push([request.seed, reply]);
      return reply;
    };
    const { error } = await solve({
      ...workload,
      model: {
        ...server.model,
        concurrency: 8,
        // As in the page, a reply ends once its answer is whole.
        thinker: (tree, wording) => new PromptedResponder(text, tree, wording, { takesEndMarks: true }),
      },
    });
    if (error !== undefined) throw new ModelError(error);
    recordings[name] = { model: server.name, replies: replies.sort(([a], [b]) => a - b) };
  }
  writeFileSync(RECORDING_FILE, `${JSON.stringify(recordings).replaceAll('}],[', '}],\n[')}\n`);
});
