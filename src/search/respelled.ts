import { dequal } from 'dequal/lite';
import type { RunEvent } from './events.ts';
import type { World } from './world.ts';

/** Whether two nodes differ only in how they spell one answer, as when the older has no anchors, or no types. */
export function isRespelled(world: World, older: RunEvent, newer?: RunEvent): boolean {
  if (older.type !== 'node' || newer?.type !== 'node' || older.node.answer === undefined) return false;
  const { answer = '' } = newer.node;
  const [then, now] = [older.node.answer, answer].map((text) => {
    const read = world.readAnswer(text, world.root);
    return 'state' in read ? world.answer(read.state)?.voteKey : undefined;
  });
  return (
    then !== undefined &&
    then === now &&
    dequal(newer.node, { ...older.node, text: answer, state: answer, answer })
  );
}
