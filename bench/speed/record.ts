// Records a real model's replies to the workloads. They steer the timed searches, since the rig's are gibberish.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ModelError, solve } from '../../src/index.ts';
import { PromptedResponder } from '../../src/models/prompted.ts';
import type { TextModel } from '../../src/models/text-model.ts';
import { COMMON_FLAGS, runCommand } from '../flags.ts';
import { connect } from '../server.ts';
import { type Recording, RECORDING_FILE, WORKLOADS } from './workloads.ts';

const FIRST_TOKENS_KEPT = 2;

runCommand(async () => {
  const server = await connect(parseArgs({ options: COMMON_FLAGS }).values);
  const recording: Recording = { model: server.name, replies: {} };
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const replies: Recording['replies'][string] = (recording.replies[name] = []);
    const text: TextModel = async (request, signal) => {
      const { firstTokens, ...rest } = await server.text(request, signal);
      const reply = { ...rest, firstTokens: firstTokens?.slice(0, FIRST_TOKENS_KEPT) };
      replies.push([request.seed, reply]);
      return reply;
    };
    const { error } = await solve({
      ...workload,
      model: {
        ...server.model,
        concurrency: 8,
        thinker: (tree, wording) => new PromptedResponder(text, tree, wording),
      },
    });
    if (error !== undefined) throw new ModelError(error);
    replies.sort(([a], [b]) => a - b);
  }
  writeFileSync(RECORDING_FILE, `${JSON.stringify(recording).replaceAll('}],[', '}],\n[')}\n`);
});
