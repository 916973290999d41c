// Has the model write inputs. It is never asked what they should give, which it would get as wrong as its answers.
import { allowance, fits } from '../search/budget.ts';
import { deriveSeed } from '../search/random.ts';
import { Recorder } from '../search/recorder.ts';
import type { Responder } from '../search/responder.ts';
import type { Session } from '../search/session.ts';
import type { TreeReader } from '../search/tree.ts';
import type { Writer } from '../tasks/prober.ts';
import { resolveTemplates, type Wording } from '../tasks/prompts.ts';

const WORK = { kind: 'direct', node: 0, temperature: 0, maxTokens: 100 } as const;

export type CreateResponder = (tree: TreeReader, wording: Wording) => Responder;

/** Logs the inputs and charges their tokens, if the budget has room. They are no attempt, and take no step. */
export async function writeInputs(
  session: Session,
  writer: Writer,
  createResponder: CreateResponder,
  signal: AbortSignal,
): Promise<void> {
  const { log, setup } = session;
  const world = writer.createWorld(setup.world.problem, {});
  const wording = { instructions: writer.instructions, templates: resolveTemplates(writer.prompts) };
  const responder = createResponder(new Recorder(world, {}).tree, wording);
  const limit = { ...allowance(log.budget, log.spent), steps: Infinity };
  if (!fits(responder.cost(WORK).most, limit)) return;
  const reply = await responder.run(WORK, { seed: deriveSeed(setup.seed, 0), limit, signal });
  signal.throwIfAborted();
  const read = world.readAnswer(reply.result.answer ?? '', world.root);
  session.emit({
    type: 'inputs',
    inputs: 'text' in read ? read.text.split('\n') : [],
    calls: session.logCalls(reply.calls),
    cost: { ...reply.cost, steps: 0 },
  });
}
