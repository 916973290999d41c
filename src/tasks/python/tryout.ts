import { InputError, quote } from '../../errors.ts';
import type { CheckContext } from '../check-context.ts';
import { type FieldValues, joinFields } from '../fields.ts';
import type { Tryout, TryoutResult } from '../tryout.ts';
import { describeFault } from './check.ts';
import { PYTHON_FIELDS, type PythonProblem, readPythonProblem } from './problem.ts';
import { pythonProber } from './prober.ts';
import { limitsOf, type Outcome, runJob } from './run.ts';
import { depthChange, masked } from './source.ts';
import { RAISES, readTests } from './tests.ts';

/** The names that a value may use, beside those that it calls. */
const BARE_NAME = /(?<![\w."])(?!(?:True|False|None)\b|[rbf]")[a-z_]\w*\b(?![(.=])/i;

async function run(
  text: string,
  answer: string,
  typed: string,
  { options }: CheckContext,
): Promise<TryoutResult> {
  const problem = readPythonProblem(text);
  const given = typed.trim();
  const input = given.startsWith(`${problem.name}(`) ? given : `${problem.name}(${given})`;
  const failed = (result: string): TryoutResult => ({ input, result, failed: true });
  const ran = await runJob<Outcome[]>(problem, { action: 'call', answer, calls: [input] }, limitsOf(options));
  if ('unusable' in ran) return failed(ran.unusable);
  const [outcome] = ran.result ?? [];
  if (ran.fault || !outcome) return failed(ran.fault ? describeFault(ran.fault) : 'It gave no result.');
  if ('unusable' in outcome)
    throw new InputError(
      `${quote(given)} is not a list of Python values (${outcome.unusable}). Put text in quotes.`,
    );
  return 'raised' in outcome
    ? failed(`It raised ${outcome.raised}`)
    : { input, result: outcome.literal ?? outcome.shown };
}

/** Spacing and the kind of quotes make no difference. */
function plain(source: string): string {
  const code = masked(source);
  return source.replace(/\s|'/g, (mark, at: number) => (mark === "'" ? '"' : code[at] === '"' ? mark : ''));
}

function hasTest(problem: PythonProblem, input: string): boolean {
  const call = plain(input);
  return readTests(problem).listed.some(({ text }) => {
    const test = plain(text).replace(/^assert/, '');
    return test.startsWith(call) && /^(?:==|=>|->|is(?!not))/.test(test.slice(call.length));
  });
}

function withTest(fields: FieldValues, input: string, typed: string): FieldValues {
  const expected = typed.trim();
  if (expected === '') throw new InputError('Type the right result.');
  const code = masked(expected);
  const isClosed = [...code].reduce((depth, mark) => depth + depthChange(mark), 0) === 0;
  if (!RAISES.test(expected) && (BARE_NAME.test(code) || !isClosed || /[\n;]/.test(code)))
    throw new InputError(`${quote(expected)} is not a Python value. Put text in quotes.`);
  if (hasTest(readPythonProblem(joinFields(PYTHON_FIELDS, fields)), input))
    throw new InputError(`${input} has a test already. To change it, edit Tests.`);
  return { ...fields, tests: [fields.tests?.trim(), `${input} => ${expected}`].filter(Boolean).join('\n') };
}

export const pythonTryout: Tryout = {
  resultHelp: 'A Python value, with text in quotes, or the word raises.',
  run,
  withTest,
  inputHelp: (text) => `The arguments of ${readPythonProblem(text).name}, in Python, with text in quotes.`,
  hasTest: (text, input) => hasTest(readPythonProblem(text), input),
  areAlike: (text, other) => readPythonProblem(text).name === readPythonProblem(other).name,
  prober: pythonProber,
};
