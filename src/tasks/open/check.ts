// Runs the user's check function on an answer, in the sandbox.
import * as z from 'zod/mini';
import { InputError, quote } from '../../errors.ts';
import type { Check } from '../../search/events.ts';
import { type CheckContext, runScript, unlessLimited, withheld } from '../check-context.ts';
import { checkExpression } from '../check-source.ts';

const MAX_FEEDBACK_CHARACTERS = 2000;
/** A `console.log` left in must not fail every answer, even in a sandbox of the caller's that has no console. */
const SILENT_CONSOLE =
  '{ __proto__: globalThis.console, log() {}, info() {}, debug() {}, warn() {}, error() {} }';

const score = z.number().check(z.gte(0), z.lte(1));
const report = z
  .object({ pass: z.optional(z.boolean()), score: z.optional(score), feedback: z.nullish(z.string()) })
  .check(z.refine((given) => given.pass !== undefined || given.score !== undefined));
const returned = z.union([z.boolean(), score, report]);
/** `shown` is there because JSON has no `undefined` and no `NaN`. */
const scriptValue = z.object({
  result: z.optional(z.unknown()),
  shown: z.optional(z.string()),
  thrown: z.optional(z.string()),
});

/** The answer and the question go in as JSON strings, so neither can become code. */
function scriptFor(source: string, answer: string, question: string): string {
  return `((check, answer, question) => {
    try {
      const result = check(answer, question);
      return { result, shown: typeof result === 'object' ? JSON.stringify(result) : String(result) };
    } catch (error) {
      return { thrown: String(error) };
    }
  })(((console) => ${checkExpression(source)})(${SILENT_CONSOLE}), ${JSON.stringify(answer)}, ${JSON.stringify(question)})`;
}

const failed = (feedback: string, partial = 0): Check => ({
  status: 'fail',
  score: partial,
  feedback: feedback.slice(0, MAX_FEEDBACK_CHARACTERS),
});

function checkFrom(result: z.infer<typeof returned>): Check {
  const given: z.infer<typeof report> =
    typeof result === 'object' ? result : typeof result === 'boolean' ? { pass: result } : { score: result };
  if (given.pass ?? given.score === 1) return { status: 'pass', score: 1 };
  const plain =
    given.score && given.score < 1
      ? `The check gave the answer ${Number(given.score.toFixed(3))} out of 1.`
      : 'The answer failed the check.';
  return failed(given.feedback || plain, given.score);
}

/** A fault on this answer fails it. A result of the wrong kind is the function's fault, and throws. */
export async function runCheck(question: string, answer: string, context: CheckContext): Promise<Check> {
  const ran = await runScript(scriptFor(String(context.options.check), answer, question), context);
  if ('fault' in ran) {
    if (ran.fault.kind === 'withheld') return withheld('The check function', ran.fault);
    // Only the code around the function runs outside the script's `try`, and it never sees the answer.
    if (ran.fault.kind === 'error')
      throw new InputError(`The check function is broken: ${ran.fault.message}`);
    return failed(`The check function did not finish. ${ran.fault.message}`);
  }
  const { result, shown = '', thrown } = scriptValue.safeParse(ran.value).data ?? {};
  if (thrown !== undefined)
    return unlessLimited('The check function', failed(`The check function threw ${thrown}`));
  const parsed = returned.safeParse(result);
  if (parsed.success) return checkFrom(parsed.data);
  throw new InputError(
    `The check function returned ${quote(shown)} for the answer ${quote(answer)}. It must return true or false, a score from 0 to 1, or { pass, score, feedback }.`,
  );
}
