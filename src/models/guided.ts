// Writing a whole answer part by part. The blind model and real ones share this, and differ only in `PickPart`.
import type { WrittenStep } from '../search/events.ts';
import type { ChoicePoint, Guide } from '../search/world.ts';

/** One of the choices, or a step that ends the attempt in their place. */
export type PickPart = (point: ChoicePoint) => Promise<string | WrittenStep>;

export async function followGuide(guide: Guide, pickPart: PickPart): Promise<WrittenStep> {
  const writing = guide();
  let next = writing.next('');
  while (!next.done) {
    const [only, ...others] = next.value.choices;
    const picked = only !== undefined && others.length === 0 ? only : await pickPart(next.value);
    if (typeof picked !== 'string') return picked;
    next = writing.next(picked);
  }
  return { text: next.value };
}

export function offersChoice(guide: Guide): boolean {
  const writing = guide();
  let next = writing.next('');
  while (!next.done && next.value.choices.length === 1) next = writing.next(next.value.choices[0] ?? '');
  return !next.done;
}
