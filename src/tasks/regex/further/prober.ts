import { InputError, quote } from '../../../errors.ts';
import { parseJson } from '../../../json.ts';
import type { Prober } from '../../prober.ts';
import { runEach } from '../../run-each.ts';
import { patternScript } from '../check.ts';
import { readRegexProblem } from '../problem.ts';
import { MATCH, NO_MATCH } from '../results.ts';
import { furtherStrings } from './inputs.ts';

/** An input is spelt in quotes, so that its spaces show. */
export function stringOf(input: string): string {
  const text = parseJson(input);
  if (typeof text === 'string') return text;
  throw new InputError(`${quote(input)} is not a string in double quotes.`);
}

export const regexProber: Prober = {
  usualRivals: 6,
  furtherInputs: (problem, leads) => furtherStrings(readRegexProblem(problem), leads),
  runAll(_problem, answer, inputs, context) {
    const scriptFor = (rest: readonly string[]): string => `${patternScript(answer, context)}
      const results = [];
      for (const text of ${JSON.stringify(rest.map(stringOf))}) {
        globalThis.reportProgress?.(JSON.stringify(results));
        results.push(matches(text) ? '${MATCH}' : '${NO_MATCH}');
      }
      results`;
    return runEach(inputs, scriptFor, context);
  },
  countTests(problem) {
    const { match, reject } = readRegexProblem(problem);
    return match.length + reject.length;
  },
  hint: (input, expected) => `${input} must ${expected === MATCH ? '' : 'not '}match.`,
};
