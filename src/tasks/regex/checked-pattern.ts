import type { CheckContext } from '../check-context.ts';
import { anchored } from './anchors.ts';
import { partsOf } from './extract/outcome.ts';
import type { Replacement } from './extract/replacement.ts';
import type { RegexProblem } from './problem.ts';

/** An answer as its check runs it. One from an older run may lack its anchors. */
export function checkedPattern(
  { extraction }: RegexProblem,
  answer: string,
  { options }: CheckContext,
): Replacement {
  const parts = partsOf(answer);
  const pattern = extraction || options.scope === 'anywhere' ? parts : anchored(parts);
  return { ...parts, source: pattern.source, flags: pattern.flags.replace(/[dgy]/g, '') };
}
