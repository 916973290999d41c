// Turns tests as typed into code that reports on each assertion, or refuses them by line.
import { InputError } from '../../errors.ts';
import { refuseDropped } from './dropped-tests.ts';
import { plainHelpers, withoutModuleSyntax } from './imports.ts';
import { instrument, type Instrumented } from './instrument.ts';
import { BrokenTest, rewritePairs } from './pairs.ts';
import { plainStatements } from './plain-tests.ts';
import type { CodeProblem } from './problem.ts';
import { lineOf, parseProgram, syntaxProblem } from '../javascript-syntax.ts';
import { findTestCalls } from './test-calls.ts';
import { followResults } from './test-flow.ts';
import {
  assignedAnywhere,
  declaredAnywhere,
  type Refuse,
  refuseEarlyUse,
  refuseUndefinedNames,
} from './test-lint.ts';
import { toJavaScript } from './typescript.ts';

export interface CompiledTests extends Instrumented {
  /** The tests as typed. */
  source: string;
}

function compile(problem: CodeProblem, typed: string): CompiledTests {
  const refuse: Refuse = (node, reason) => {
    throw new BrokenTest(typed, lineOf(node), reason);
  };
  let script: string;
  try {
    script = withoutModuleSyntax(toJavaScript(rewritePairs(typed, problem)));
    parseProgram(script);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { message, line } = syntaxProblem(error);
    throw new BrokenTest(typed, line, `it is neither JavaScript nor a pair (${message})`);
  }

  const { name } = problem;
  const { names: helpers, shadowing, checkers } = plainHelpers(problem.helpers);
  const given = { name, helpers: shadowing, checkers };
  const source = plainStatements(script, given, refuse);
  const program = parseProgram(source);
  const declared = declaredAnywhere(program);
  // Declared here, so that the answer cannot reach them as globals.
  const implicit = [...new Set(assignedAnywhere(program))].filter(
    (each) => !declared.has(each) && !helpers.includes(each),
  );
  const variables = new Set([...declared, ...implicit, ...shadowing]);
  refuseEarlyUse(program, refuse);
  refuseUndefinedNames(program, new Set([...variables, ...helpers, name]), name, refuse);
  const calls = findTestCalls(program, given, refuse);
  const flow = followResults(program, calls, name);

  const { code, ...rest } = instrument(source, program, { name, variables, calls, flow, refuse });
  refuseDropped(source, flow, calls, name, refuse);
  return { source: typed, code: implicit.map((each) => `var ${each};`).join('') + code, ...rest };
}

/** Throws an `InputError` that names the line of a broken test. */
export function compileTests(problem: CodeProblem, tests = problem.tests): CompiledTests {
  try {
    return compile(problem, tests.replace(/\r\n?/g, '\n'));
  } catch (error) {
    // A chain of thousands of members parses, but exhausts the stack of whatever walks it.
    throw error instanceof RangeError ? new InputError('A test is nested too deeply to be read.') : error;
  }
}
