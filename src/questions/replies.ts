// A reply to a question is one more test of the problem.
import { InputError } from '../errors.ts';
import type { Question, QuestionReply } from '../search/events.ts';
import type { World } from '../search/world.ts';
import type { CheckContext } from '../tasks/check-context.ts';
import { joinFields, splitFields } from '../tasks/fields.ts';
import type { Prober } from '../tasks/prober.ts';
import type { Task } from '../tasks/task.ts';

type Reply = string | null | undefined;
/** Gives the right output, spelt as the question's are, or nothing if it does not matter. */
export type AnswerQuestion = (question: Question) => Reply | Promise<Reply>;

export function proberOf({ tryout, label }: Task): Prober {
  if (tryout?.prober) return tryout.prober;
  throw new InputError(`An answer to the task ${label} cannot be run on further inputs.`);
}

/** Throws an `InputError` if a reply cannot be read. */
export function problemAfter(task: Task, problem: string, replies: readonly QuestionReply[]): string {
  const { fields = [], tryout } = task;
  if (replies.length > 0) proberOf(task);
  return replies.reduce((text, { input, expected }) => {
    if (typeof input !== 'string' || (expected !== undefined && typeof expected !== 'string'))
      throw new InputError('A reply gives its input and the expected output as text.');
    if (expected === undefined || !tryout) return text;
    return joinFields(fields, tryout.withTest(splitFields(fields, text), input, expected));
  }, problem);
}

/** A prompt has room for the first few tests only, so it is told the replies apart. */
export function worldAfter(
  task: Task,
  problem: string,
  replies: readonly QuestionReply[],
  { options, sandbox }: CheckContext,
): World {
  const world = task.createWorld(problemAfter(task, problem, replies), options, sandbox);
  const hints = replies.flatMap(({ input, expected }) =>
    expected === undefined ? [] : proberOf(task).hint(input, expected),
  );
  return {
    ...world,
    question(work, state) {
      const question = world.question(work, state);
      return { ...question, state: [...hints, question.state].join('\n') };
    },
  };
}
