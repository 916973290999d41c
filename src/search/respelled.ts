import { dequal } from 'dequal/lite';
import type { RunEvent } from './events.ts';
import type { World } from './world.ts';

/** Whether two nodes differ only in that the older holds its answer as it was first written, such as without anchors. */
export function isRespelled(world: World, older: RunEvent, newer?: RunEvent): boolean {
  if (older.type !== 'node' || newer?.type !== 'node' || older.node.answer === undefined) return false;
  const read = world.readAnswer(older.node.answer, world.root);
  if ('rejected' in read) return false;
  return dequal(newer.node, { ...older.node, text: read.text, state: read.text, answer: read.text });
}
