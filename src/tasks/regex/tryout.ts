import { InputError, quote } from '../../errors.ts';
import { type FieldValues, readStrings, splitFields, writeStrings } from '../fields.ts';
import { linesIn } from '../reply-text.ts';
import type { Tryout } from '../tryout.ts';
import { matchAll } from './check.ts';
import { readTests, writeTest } from './extract/arrow.ts';
import { linesOf, readExtraction } from './extract/extraction.ts';
import { namesOf, outcomesOf, showOutcome } from './extract/outcome.ts';
import { patternProber } from './extract/prober.ts';
import { stringOf } from './further/prober.ts';
import { markMatches } from './marks.ts';
import { readRegexProblem, REGEX_FIELDS, testedStrings } from './problem.ts';
import { MATCH, NO_MATCH } from './results.ts';

/** The fields, less any test of `text`. The other tests stay as they were typed. */
function withoutTest(fields: FieldValues, text: string): FieldValues {
  const strings = (list = ''): string => writeStrings(readStrings(list).filter((one) => one !== text));
  const tests = (list: string): string =>
    linesIn(list)
      .filter((test) => !readTests(test, (line) => line).includes(text))
      .join('\n');
  const { groups, replacements } = fields;
  return {
    ...fields,
    match: strings(fields.match),
    reject: strings(fields.reject),
    ...(groups && { groups: tests(groups) }),
    ...(replacements && { replacements: tests(replacements) }),
  };
}

function withTest(fields: FieldValues, input: string, expected: string): FieldValues {
  const text = stringOf(input);
  const others = withoutTest(fields, text);
  const adding = (name: string, line: string): FieldValues => ({
    ...others,
    [name]: `${others[name] ?? ''}\n${line}`.trim(),
  });
  const { extraction } = readExtraction(fields);
  if (expected === NO_MATCH) return adding('reject', writeStrings([text]));
  if (expected === MATCH && extraction?.kind !== 'replacements') return adding('match', writeStrings([text]));
  if (!extraction)
    throw new InputError(`A pattern's result is "${MATCH}" or "${NO_MATCH}", not ${quote(expected)}.`);
  if (/[\r\n]/.test(expected))
    throw new InputError('Write the result on one line, with \\n in double quotes for a line break.');
  const added = adding(extraction.kind, writeTest(text, expected));
  const known = new Set(namesOf(extraction));
  const unknown = namesOf(readExtraction(added).extraction).find((name) => !known.has(name));
  if (unknown !== undefined)
    throw new InputError(`The problem has no group ${unknown}. It has ${[...known].join(', ')}.`);
  return added;
}

export const regexTryout: Tryout = {
  results: [MATCH, NO_MATCH],
  resultsFor(problem) {
    const { extraction } = readExtraction(splitFields(REGEX_FIELDS, problem));
    if (!extraction) return {};
    const groups = namesOf(extraction).map((name) => `${name}: …`);
    const resultHelp =
      extraction.kind === 'groups'
        ? `What the groups should hold, as in ${groups.join(', ')}, or else "${NO_MATCH}".`
        : 'What the line should become.';
    return { results: undefined, resultHelp };
  },
  inputHelp: () => 'A string, exactly as it is, with no quotes.',
  async run(problem, answer, typed, context) {
    const input = JSON.stringify(typed);
    const { extraction } = readExtraction(splitFields(REGEX_FIELDS, problem));
    const ran = await (extraction
      ? outcomesOf(answer, extraction, [typed], context)
      : matchAll(answer, [typed], context));
    if ('unusable' in ran) return { input, result: ran.unusable, failed: true };
    const [outcome] = ran.value;
    if (extraction && typeof outcome === 'object') return { input, result: showOutcome(outcome, extraction) };
    return { input, result: outcome ? MATCH : NO_MATCH };
  },
  withTest,
  hasTest: (problem, input) => testedStrings(readRegexProblem(problem)).includes(stringOf(input)),
  areAlike(problem, other) {
    const [one, two] = [readRegexProblem(problem), readRegexProblem(other)];
    const matched = new Set([...one.match, ...linesOf(one.extraction)]);
    // A pattern alone is no attempt at a replacement.
    if ((one.extraction?.kind === 'replacements') !== (two.extraction?.kind === 'replacements')) return false;
    return (
      (one.description !== '' && one.description === two.description) ||
      [...two.match, ...linesOf(two.extraction)].some((text) => matched.has(text))
    );
  },
  mark: markMatches,
  async snippets(problem, answer, context) {
    // Its parser is large, and no search needs it.
    const { snippetsOf } = await import('./copy/snippets.ts');
    return snippetsOf(readRegexProblem(problem), answer, context);
  },
  prober: patternProber,
};
