// What each selection records: the numbers that settled it, for the page to explain.
// Of a choice among many, `leaders` holds the winner and the runner-up.
import * as z from 'zod/mini';

const node = z.int().check(z.nonnegative());
const count = node;
const number = z.number();

/** One draw from the posterior of `count` scores with this `mean`. */
const draw = z.object({ draw: number, count, mean: number });
export type Draw = z.infer<typeof draw>;

const ranked = z.object({ node, priority: number });

export const decision = z.discriminatedUnion('kind', [
  // Every state of this level that is not listed was cut.
  z.object({ kind: z.literal('beam'), pass: count, depth: count, kept: z.array(ranked), candidates: count }),
  // The children of `node` that depth-first search will enter, best first, and those below the threshold.
  z.object({
    kind: z.literal('prune'),
    node,
    threshold: number,
    kept: z.array(ranked),
    pruned: z.array(node),
  }),
  // Nothing below `node` worked, so the search goes back up from it.
  z.object({ kind: z.literal('backtrack'), node }),
  // `node` led a frontier of `size` states. With `cost`, the lowest g + h leads; otherwise the highest priority.
  z.object({
    kind: z.literal('frontier'),
    ...ranked.shape,
    expansions: count,
    cost: z.optional(z.object({ g: number, h: number })),
    runnerUp: z.optional(ranked),
    size: count,
  }),
  // One level of a descent from `node`. Each leader scores mean + bonus, and the first was entered.
  z.object({
    kind: z.literal('select'),
    rule: z.enum(['puct', 'uct']),
    node,
    visits: count,
    candidates: count,
    leaders: z.array(
      z.object({ node, visits: count, mean: number, bonus: number, prior: z.optional(number) }),
    ),
  }),
  // `node` gets another child, because it has many visits for its children or none of them is alive.
  z.object({ kind: z.literal('widen'), node, visits: count, children: count, alive: count }),
  // The search branches at `node`. Each leader is a step taken from its node; the first was the weakest.
  z.object({
    kind: z.literal('branch'),
    node,
    leaders: z.array(z.object({ node, value: number, tries: count, strength: number })),
  }),
  // `reward` was added to `node` and all its ancestors.
  z.object({ kind: z.literal('backup'), node, reward: number }),
  // A fresh attempt or a refinement of `node`: by a fixed rule, or by the larger of two draws.
  z.object({
    kind: z.literal('action'),
    action: z.enum(['generate', 'refine']),
    node,
    rule: z.enum(['first', 'always', 'alternate', 'thompson']),
    draws: z.optional(z.object({ generate: draw, refine: draw })),
  }),
  // One level of AB-MCTS at the attempt `node`. If `descend` drew higher, the first leader was entered.
  z.object({
    kind: z.literal('adapt'),
    node,
    widen: draw,
    descend: draw,
    children: count,
    leaders: z.array(z.object({ node, ...draw.shape })),
  }),
  // The next attempt goes on from `opening`, which parts from the attempt `node` at its last token.
  z.object({ kind: z.literal('fork'), node, opening: z.string(), logOdds: number }),
  // Who writes the next attempt from `node`: each model has a draw, and `writer` had the highest.
  z.object({ kind: z.literal('writer'), node, writer: count, draws: z.array(draw) }),
  // The next work from `node` is shown the reflections on these attempts.
  z.object({ kind: z.literal('recall'), node, lessons: z.array(node) }),
  // The attempt `node` was redone. It first came out differently at the step `changed`, if at any.
  z.object({ kind: z.literal('recheck'), node, changed: z.optional(node), unreadable: z.optional(count) }),
  // For a method of one's own.
  z.object({ kind: z.literal('custom'), node, text: z.string() }),
]);
export type Decision = z.infer<typeof decision>;
export type DecisionOf<Kind extends Decision['kind']> = Extract<Decision, { kind: Kind }>;

/** Every node that a decision names. */
export function nodesIn(made: Decision): number[] {
  const listed = 'kept' in made ? made.kept : 'leaders' in made ? made.leaders : [];
  return [
    'node' in made ? made.node : undefined,
    'runnerUp' in made ? made.runnerUp?.node : undefined,
    'changed' in made ? made.changed : undefined,
    ...listed.map((entry) => entry.node),
    ...('pruned' in made ? made.pruned : 'lessons' in made ? made.lessons : []),
  ].filter((id) => id !== undefined);
}
