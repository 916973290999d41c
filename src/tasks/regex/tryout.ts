import { MATCH, NO_MATCH, regexProber, stringOf } from './further/prober.ts';
import { InputError, quote } from '../../errors.ts';
import { readStrings, writeStrings } from '../fields.ts';
import type { Tryout } from '../tryout.ts';
import { matchAll } from './check.ts';
import { readRegexProblem } from './problem.ts';

export const regexTryout: Tryout = {
  results: [MATCH, NO_MATCH],
  inputHelp: () => 'A string, exactly as it is, with no quotes.',
  async run(_problem, answer, typed, context) {
    const input = JSON.stringify(typed);
    const ran = await matchAll(answer, [typed], context);
    if ('unusable' in ran) return { input, result: ran.unusable, failed: true };
    return { input, result: ran.matched[0] ? MATCH : NO_MATCH };
  },
  withTest(fields, input, expected) {
    const text = stringOf(input);
    if (expected !== MATCH && expected !== NO_MATCH)
      throw new InputError(`A pattern's result is "${MATCH}" or "${NO_MATCH}", not ${quote(expected)}.`);
    const [into, outOf] = expected === MATCH ? ['match', 'reject'] : ['reject', 'match'];
    const without = (list: string): string[] => readStrings(fields[list] ?? '').filter((one) => one !== text);
    return {
      ...fields,
      [into]: writeStrings([...without(into), text]),
      [outOf]: writeStrings(without(outOf)),
    };
  },
  hasTest(problem, input) {
    const { match, reject } = readRegexProblem(problem);
    return [...match, ...reject].includes(stringOf(input));
  },
  areAlike(problem, other) {
    const [one, two] = [readRegexProblem(problem), readRegexProblem(other)];
    const matched = new Set(one.match);
    return (
      (one.description !== '' && one.description === two.description) ||
      two.match.some((text) => matched.has(text))
    );
  },
  prober: regexProber,
};
