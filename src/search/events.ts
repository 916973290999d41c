// The log's vocabulary. Types and the validation of imported runs come from these definitions.
import * as z from 'zod/mini';
import { decision } from './decisions.ts';
import { ROLES } from './roles.ts';

export const count = z.int().check(z.nonnegative());
const share = z.number().check(z.gte(0), z.lte(1));

export type NodeId = number;

const message = z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });
export type Message = z.infer<typeof message>;

export const cost = z.object({ steps: count, generatedTokens: count, promptTokens: count, calls: count });
export type Cost = z.infer<typeof cost>;

export const budget = z.partial(
  z.object({
    steps: count,
    generatedTokens: count,
    tokens: count,
    seconds: z.number().check(z.nonnegative()),
  }),
);
/** `tokens` is generated plus prompt tokens. A run stops at whichever limit it meets first. */
export type Budget = z.infer<typeof budget>;

const check = z.object({
  status: z.enum(['pass', 'fail', 'unknown']),
  score: z.optional(share),
  /** How near the wrong results came. It only breaks ties between equal scores. */
  nearness: z.optional(share),
  feedback: z.optional(z.string()),
  /** A pass that the search goes on from, and returns only if it finds no better. `feedback` says why. */
  provisional: z.optional(z.boolean()),
  /** How many leading steps are right, where the check can tell. The one after them is wrong. */
  rightSteps: z.optional(count),
  /** Equal for answers that count as one in a vote, where only running them can tell. */
  voteKey: z.optional(z.string()),
});
export type Check = z.infer<typeof check>;

const sampling = { temperature: z.number(), maxTokens: count };

const request = {
  node: count,
  /** Whose work it is. By default a value is the evaluator's, and the rest is the model's. */
  role: z.optional(z.enum(ROLES)),
  /** Which of the run's `models` does it, from 0. Where a method leaves this out, they take turns at writing. */
  writer: z.optional(count),
  /** Where a method keeps several lines of search in flight, the one that this belongs to. */
  lane: z.optional(count),
  /** Failed attempts to show the model, each with its feedback. */
  failures: z.optional(z.array(count)),
  /** Failed attempts whose reflections the model is shown. */
  lessons: z.optional(z.array(count)),
  /** In a repair, the model is not shown the original. */
  afresh: z.optional(z.literal(true)),
  /** Another way to write a whole answer than the usual one: after a `plan`, or one of the world's `forms`. */
  form: z.optional(z.string()),
  /** Steps that must be left in the budget afterwards, because the work is useless without them. */
  reserve: z.optional(count),
  /** Goes ahead even past the step budget. The run then reports its overspending. */
  overspend: z.optional(z.boolean()),
};

const work = z.discriminatedUnion('kind', [
  // Up to `count` alternative next steps outside `ban`. `constrained` masks the model to the legal ones.
  z.object({
    kind: z.literal('propose'),
    ...request,
    count,
    ban: z.array(z.string()),
    /** Set by the driver once the mask has failed at this node: the prompt then lists the choices. */
    listChoices: z.optional(z.boolean()),
    /** The user asked for this expansion. */
    byUser: z.optional(z.literal(true)),
    constrained: z.boolean(),
    ...sampling,
  }),
  // All remaining steps, one after another, then the answer.
  z.object({
    kind: z.literal('finish'),
    ...request,
    /** The problem is put afresh, and the model goes on from this start of a reply. */
    opening: z.optional(z.string()),
    /** Asks for the reply's forks. Needs temperature 0. */
    readForks: z.optional(z.literal(true)),
    constrained: z.boolean(),
    ...sampling,
  }),
  // A better version of the attempt that ends at `node`.
  z.object({ kind: z.literal('refine'), ...request, constrained: z.boolean(), ...sampling }),
  // The answer with no steps.
  z.object({ kind: z.literal('direct'), ...request, ...sampling }),
  // A diagnosis of the attempt that ends at `node`, and a plan for the next.
  z.object({ kind: z.literal('reflect'), ...request, ...sampling }),
  // One value: read from label probabilities, from the end of a `written` reply, or as a `rating` of 1 to 10.
  z.object({
    kind: z.literal('value'),
    ...request,
    written: z.optional(
      z.object({ scores: z.object({ sure: share, likely: share, impossible: share }), ...sampling }),
    ),
    rating: z.optional(z.object({ temperature: z.number() })),
  }),
  z.object({ kind: z.literal('check'), node: count }),
]);
export type Work = z.infer<typeof work>;
export type WorkOf<Kind extends Work['kind']> = Extract<Work, { kind: Kind }>;
/** Work that needs a model. A check needs only the task. */
export type ModelWork = Exclude<Work, { kind: 'check' }>;

const fork = z.object({
  /** The start of a reply, and then a token that the model did not take there. */
  opening: z.string(),
  /** Of that token against the one taken, so at most 0. */
  logOdds: z.number(),
});
export type Fork = z.infer<typeof fork>;

const result = z.object({
  /** Steps as they were written. `rejected` marks one that cannot be read at all. */
  steps: z.optional(z.array(z.object({ text: z.string(), rejected: z.optional(z.string()) }))),
  /** The node that the steps go on from, where that is not the work's own. */
  from: z.optional(count),
  reflection: z.optional(z.string()),
  /** Text to read a final answer from. */
  answer: z.optional(z.string()),
  /** Unset where the model cannot go on from an opening. */
  forks: z.optional(z.array(fork)),
  value: z.optional(share),
  /** The value could not be read, and so scored 0. */
  unreadable: z.optional(z.boolean()),
  check: z.optional(check),
});
export type Result = z.infer<typeof result>;
export type WrittenStep = NonNullable<Result['steps']>[number];

const loggedCall = z.object({
  /** The `prefix` event that holds every message before the question. */
  prefix: count,
  question: z.string(),
  reply: z.string(),
  /** How many strings the reply was masked to. */
  choices: z.optional(count),
  probabilities: z.optional(z.record(z.string(), share)),
});
export type LoggedCall = z.infer<typeof loggedCall>;

const node = z.object({
  id: count,
  parent: z.optional(count),
  /** The request whose reply made this node. */
  request: z.optional(count),
  /** Where a run has several `models`, the one that wrote it, from 0. */
  writer: z.optional(count),
  /** The step as the task writes it, or as the model wrote it when rejected. */
  text: z.string(),
  /** The state after the step, in words. */
  state: z.optional(z.string()),
  answer: z.optional(z.string()),
  rejected: z.optional(z.string()),
  duplicateOf: z.optional(count),
  /** Typed by the user, made by an expansion that they asked for, carried over from an earlier run, or given to be fixed. */
  byUser: z.optional(z.enum(['typed', 'expanded', 'earlier', 'original'])),
  /** Code made it, by one change to its parent. */
  isVariant: z.optional(z.literal(true)),
});
export type NodeFacts = z.infer<typeof node>;

const status = z.enum(['running', 'paused', 'verified', 'unverified', 'not-found', 'cancelled', 'failed']);
export type Status = z.infer<typeof status>;

export const ending = z.object({
  status,
  stopReason: z.optional(
    z.enum([
      'solved',
      'finished',
      'budget',
      'no-progress',
      'node-limit',
      'cancelled',
      'interrupted',
      'error',
    ]),
  ),
  /** Set when the status is `verified` or `unverified`, and never otherwise. */
  answer: z.optional(z.string()),
  /** The node that the method would return, right or not. */
  best: z.optional(count),
  support: z.optional(z.object({ votes: count, of: count })),
  error: z.optional(z.string()),
});
export type Ending = z.infer<typeof ending>;
export type StopReason = NonNullable<Ending['stopReason']>;

export const steering = z.discriminatedUnion('action', [
  z.object({ action: z.literal('prune'), node: count }),
  z.object({ action: z.literal('expand'), node: count }),
  z.object({ action: z.literal('type'), node: count, text: z.string() }),
]);
/** What a user does to a paused search. */
export type Steering = z.infer<typeof steering>;

const question = z.object({
  /** In the task's own spelling: a call of the function, or a string in quotes. */
  input: z.string(),
  /** What the answers give on it, the commonest first. There is one where they agree. */
  outputs: z.array(z.string()),
});
export type Question = z.infer<typeof question>;

const probe = z.object({
  /** How many tests the answers had been checked on. */
  tests: count,
  /** How many further inputs they were compared on. */
  inputs: count,
  /** The answers that behaved alike, the largest group first. The run returns the first of that. */
  groups: z.array(z.array(count)),
  /** The best first. Those on which the answers differ come before the rest. */
  questions: z.array(question),
});
export type Probe = z.infer<typeof probe>;

export const runEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('prefix'), id: count, messages: z.array(message) }),
  z.object({
    type: z.literal('reply'),
    /** Absent on the driver's own closing check, which no method asked for. */
    request: z.optional(count),
    work,
    result,
    calls: z.array(loggedCall),
    cost,
  }),
  z.object({ type: z.literal('node'), node }),
  z.object({ type: z.literal('decision'), decision, lane: z.optional(count) }),
  z.object({ type: z.literal('note'), text: z.string() }),
  z.object({ type: z.literal('budget'), added: budget }),
  z.object({
    type: z.literal('steer'),
    steering,
    /** The nodes that take the same step as a pruned one, and so go with it. */
    repeats: z.optional(z.array(count)),
    /** The pruned node's answer is ruled out, whatever steps lead to it. */
    byAnswer: z.optional(z.literal(true)),
  }),
  // Whole answers from an earlier run, as they were given.
  z.object({ type: z.literal('attempts'), texts: z.array(z.string()) }),
  // Further inputs that the model wrote.
  z.object({ type: z.literal('inputs'), inputs: z.array(z.string()), calls: z.array(loggedCall), cost }),
  z.object({ type: z.literal('probe'), probe }),
  z.object({
    type: z.literal('question'),
    ...question.shape,
    /** The reply, which is a test from here on. Unset if it does not matter. */
    expected: z.optional(z.string()),
    /** Set where a reference solution replied in place of a person. */
    by: z.optional(z.literal('reference')),
    /** Every answer, checked with that test. */
    checks: z.array(z.object({ node: count, check })),
  }),
  // A variant of the answer at `node`, which passes the reply that ruled that answer out.
  z.object({ type: z.literal('variant'), node: count, text: z.string(), check }),
  z.object({ type: z.literal('end'), ending }),
]);
export type RunEvent = z.infer<typeof runEvent>;
export type ReplyEvent = Extract<RunEvent, { type: 'reply' }>;
export type SteerEvent = Extract<RunEvent, { type: 'steer' }>;
export type QuestionEvent = Extract<RunEvent, { type: 'question' }>;
export type VariantEvent = Extract<RunEvent, { type: 'variant' }>;
export type QuestionReply = Pick<QuestionEvent, 'input' | 'expected'>;
