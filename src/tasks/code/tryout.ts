import { InputError, quote } from '../../errors.ts';
import type { CheckContext } from '../check-context.ts';
import { type FieldValues, joinFields } from '../fields.ts';
import type { TryoutResult, Tryout } from '../tryout.ts';
import { codeProber, MEANS_THROWS } from './further/prober.ts';
import { runAnswer } from './run-answer.ts';
import { type CompiledTests, compileTests } from './compile-tests.ts';
import { describeFault } from './feedback.ts';
import { BrokenTest } from './pairs.ts';
import { CODE_FIELDS, type CodeProblem, readCodeProblem } from './problem.ts';
import { pathOf, tokensOf, tryExpression } from '../javascript-syntax.ts';

/** In characters. A user can read far more of a value than a small model's prompt has room for. */
const ROOM = 1000;
const OWN_ASSERT = /\b(?:function|const|let|var)\s+assert\b/;

/** Whether all of the text is one call of the function, or of what that returns. */
function isCall(text: string, name: string): boolean {
  let node = tryExpression(text);
  if (node?.type !== 'CallExpression' || node.end - 1 !== text.length) return false;
  while (node.type === 'CallExpression' && node.callee.type !== 'Super') node = node.callee;
  return pathOf(node).join() === name;
}

function callOf(typed: string, name: string): string {
  const text = typed.trim().replace(/;$/, '');
  const call = [text, `${name}(${text})`].find((each) => isCall(each, name));
  if (call) return call;
  throw new InputError(`${quote(text)} is not a list of JavaScript values. Put text in quotes.`);
}

/** Names the cause without the line of a test that the user never wrote. */
function reworded(error: unknown, opening: string): unknown {
  if (!(error instanceof BrokenTest)) return error;
  const hint = error.reason.endsWith('is not defined') ? ' Put text in quotes.' : '';
  return new InputError(`${opening}: ${error.reason}.${hint}`);
}

async function run(
  text: string,
  answer: string,
  typed: string,
  context: CheckContext,
): Promise<TryoutResult> {
  const problem = readCodeProblem(text);
  const input = callOf(typed, problem.name);
  const failed = (result: string): TryoutResult => ({ input, result, failed: true });
  try {
    // Nothing equals a new symbol, so the test fails, and its failure holds the result.
    const tests = compileTests(problem, `${input} => Symbol()`);
    const ran = await runAnswer(problem, tests, answer, context, ROOM);
    if ('unusable' in ran) return failed(ran.unusable);
    if (ran.fault) return failed(describeFault(ran.fault));
    const [failure] = ran.tally?.failures ?? [];
    const threw = failure?.threw ?? failure?.call?.threw;
    if (threw !== undefined) return failed(`It threw ${threw}`);
    const result = failure?.actual ?? failure?.call?.returned;
    return result === undefined ? failed('It gave a promise that never settles.') : { input, result };
  } catch (error) {
    throw reworded(error, 'That input cannot be used');
  }
}

const spacedAlike = (source: string): string =>
  [...tokensOf(source)].map(({ start, end }) => source.slice(start, end)).join(' ');

function holdsTest({ claims, steps }: CompiledTests, input: string): boolean {
  const call = spacedAlike(input);
  return (
    claims.some(({ subject, wanted }) => wanted === '{}' && spacedAlike(subject) === call) ||
    steps.some(({ text }) => /\.(?:throws|rejects)\(/.test(text) && text.endsWith(`() => ${input})`))
  );
}

/** A pair can stand among tests of every style. */
function testLine({ signature, helpers, tests }: CodeProblem, input: string, typed: string): string {
  const expected = typed.trim().replace(/;$/, '');
  if (MEANS_THROWS.test(expected)) {
    const assert = OWN_ASSERT.test(`${helpers}\n${tests}`) ? "require('assert')" : 'assert';
    if (/\basync\b/.test(signature)) return `await ${assert}.rejects(() => ${input});`;
    // Where only the tests show that it may be async, an answer may throw either way.
    const isAwaited = /\b(?:await|then|resolves|rejects)\b/.test(tests);
    return isAwaited ? `await ${assert}.rejects(async () => ${input});` : `${assert}.throws(() => ${input});`;
  }
  const value = tryExpression(expected);
  if (value && value.type !== 'SequenceExpression') return `${input} => ${expected}`;
  throw new InputError(
    expected === ''
      ? 'Type the right result.'
      : `${quote(expected)} is not a JavaScript value. Put text in quotes.`,
  );
}

function withTest(fields: FieldValues, input: string, expected: string): FieldValues {
  const problemIn = (values: FieldValues): CodeProblem => readCodeProblem(joinFields(CODE_FIELDS, values));
  const problem = problemIn(fields);
  if (holdsTest(compileTests(problem), input))
    throw new InputError(`${input} has a test already. To change it, edit Tests.`);
  const [line, tests] = [testLine(problem, input, expected), fields.tests?.trim()];
  const placed = (...parts: (string | undefined)[]): FieldValues => {
    const values = { ...fields, tests: parts.filter(Boolean).join('\n') };
    compileTests(problemIn(values));
    return values;
  };
  try {
    compileTests(problem, line);
  } catch (error) {
    throw reworded(error, 'That result cannot be used');
  }
  try {
    return placed(tests, line);
  } catch {
    // Some tests end in a line that is read as it is only because it comes last.
    return placed(line, tests);
  }
}

export const codeTryout: Tryout = {
  resultHelp: 'A JavaScript value, with text in quotes, or the word throws.',
  run,
  withTest,
  inputHelp: (text) => `The arguments of ${readCodeProblem(text).name}, in JavaScript, with text in quotes.`,
  hasTest: (text, input) => holdsTest(compileTests(readCodeProblem(text)), input),
  areAlike: (text, other) => readCodeProblem(text).name === readCodeProblem(other).name,
  prober: codeProber,
};
