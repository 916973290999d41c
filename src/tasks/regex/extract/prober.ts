// Compares patterns by what they capture or replace, on the user's lines with one change each.
import { type FurtherInput, type Leads, type Prober, TOO_SLOW } from '../../prober.ts';
import { runEach } from '../../run-each.ts';
import { regexProber, stringOf } from '../further/prober.ts';
import { readRegexProblem, testedStrings, writeRegexProblem } from '../problem.ts';
import { writePattern } from '../reply.ts';
import { MATCH, NO_MATCH } from '../results.ts';
import { type ExtractionProblem, extracts, readExtractionAnswer } from './answer.ts';
import { linesOf } from './extraction.ts';
import { type Outcome, outcomeScript, partsOf, showOutcome } from './outcome.ts';

const MAX_LINES = 3;
const MAX_LINE_LENGTH = 200;
const MAX_PARTS = 8;
const MAX_SEPARATORS = 3;

/** What a line is made of: its groups' values, or else its words and numbers. */
function partsIn(line: string, { extraction }: ExtractionProblem): string[] {
  const stated =
    extraction.kind === 'groups' ? extraction.tests.get(line)?.values() : line.match(/\p{L}+|\d+/gu);
  return [...new Set(stated ?? [])].filter(Boolean).slice(0, MAX_PARTS);
}

/** Greedy and lazy patterns part where a value holds the separator, and others where it changes length or kind. */
function changesOf(line: string, parts: readonly string[]): [kind: string, text: string][] {
  const separators = [...new Set(line.match(/[^\p{L}\d]/gu))].slice(0, MAX_SEPARATORS);
  const changed = parts.flatMap((part, place) => {
    const characters = [...part];
    const changes = {
      longer: part + (characters.at(-1) ?? ''),
      shorter: characters.slice(1).join(''),
      'other case': part === part.toUpperCase() ? part.toLowerCase() : part.toUpperCase(),
      'with a digit': `${part}2`,
      ...Object.fromEntries(
        separators.map((mark) => [`with ${mark}`, part + mark + (part.split(mark).at(-1) ?? '')]),
      ),
    };
    return Object.entries(changes).map(([change, text]): [string, string] => [
      `${change} ${place}`,
      line.replace(part, () => text),
    ]);
  });
  return [
    ...changed,
    ['twice', `${line} ${line}`],
    ['word before', `a ${line}`],
    ['word after', `${line} a`],
  ];
}

async function furtherLines(
  problem: ExtractionProblem,
  { rivals, nearMisses, written }: Leads,
): Promise<FurtherInput[]> {
  const { description, match, reject, extraction } = problem;
  const lines = linesOf(extraction);
  const own = lines
    .filter(({ length }) => length <= MAX_LINE_LENGTH)
    .slice(0, MAX_LINES)
    .flatMap((line) => changesOf(line, partsIn(line, problem)))
    .map(([kind, text]) => ({ kind, text: JSON.stringify(text), oddness: 0 }));
  const patternsOf = (answers: readonly string[]): string[] => answers.map(partsOf).map(writePattern);
  const matching = await regexProber.furtherInputs(
    writeRegexProblem({ description, match: [...lines, ...match], reject }),
    { rivals: patternsOf(rivals), nearMisses: patternsOf(nearMisses), written },
  );
  const known = new Set(testedStrings(problem).map((text) => JSON.stringify(text)));
  // Those that test only the edge of matching say less about what is captured.
  return [...own, ...matching.map((input) => ({ ...input, oddness: input.oddness + 1 }))].filter(
    ({ text }) => !known.has(text) && known.add(text),
  );
}

/** The prober of plain patterns, which it leaves to do its work on them. */
export const patternProber: Prober = {
  ...regexProber,
  countTests: (text) => testedStrings(readRegexProblem(text)).length,
  hint: (input, expected) =>
    [MATCH, NO_MATCH].includes(expected)
      ? regexProber.hint(input, expected)
      : `${input} must give ${expected}`,
  furtherInputs(text, leads) {
    const problem = readRegexProblem(text);
    return extracts(problem) ? furtherLines(problem, leads) : regexProber.furtherInputs(text, leads);
  },
  async variants(text, answer, context) {
    const problem = readRegexProblem(text);
    // The parser of patterns is large, and most searches never need it.
    return extracts(problem)
      ? []
      : (await import('../further/variants.ts')).variantsOf(problem, answer, context);
  },
  async runAll(text, answer, inputs, context) {
    const problem = readRegexProblem(text);
    if (!extracts(problem)) return regexProber.runAll(text, answer, inputs, context);
    const { extraction } = problem;
    // A reference solution comes as its author wrote it, perhaps for Python or with no names.
    const read = readExtractionAnswer(answer, problem, true) ?? answer;
    const scriptFor = (rest: readonly string[]): string => `${outcomeScript(read, extraction)}
      const results = [];
      for (const text of ${JSON.stringify(rest.map(stringOf))}) {
        globalThis.reportProgress?.(JSON.stringify(results));
        results.push(JSON.stringify(outcomeOf(text)));
      }
      results`;
    const results = await runEach(inputs, scriptFor, context);
    return results.map((result) =>
      result === undefined || result === TOO_SLOW
        ? result
        : showOutcome(JSON.parse(result) as Outcome, extraction),
    );
  },
};
