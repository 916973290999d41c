import type { Check } from '../../search/events.ts';
import type { CheckContext } from '../check-context.ts';
import { anchored } from './anchors.ts';
import type { RegexProblem } from './problem.ts';
import { listed, MAX_SHOWN_EXAMPLES } from './prompts.ts';
import { splitPattern } from './reply.ts';
import { type Ran, runPattern } from './run.ts';

/** Shorter strings turn up in general patterns too. */
const MIN_LISTED_LENGTH = 3;

/** Defines `matches(text)`. The pattern goes in as data. An answer from an older run may lack its anchors. */
export function patternScript(answer: string, { options }: CheckContext): string {
  const { source, flags } =
    options.scope === 'anywhere' ? splitPattern(answer) : anchored(splitPattern(answer));
  return `const pattern = new RegExp(...${JSON.stringify([source, flags])});
    const matches = (text) => { pattern.lastIndex = 0; return pattern.test(text); };`;
}

/** Whether the pattern spells out strings to match that the description does not ask for by name. */
function listsExamples(answer: string, { description, match }: RegexProblem): boolean {
  const alternatives = new Set(
    splitPattern(answer)
      .source.split(/(?<!\\)(?:\(\?:|[|()^$])/)
      .map((part) => part.replace(/\\(.)/g, '$1')),
  );
  const spelledOut = match.filter((text) => alternatives.has(text) && !description.includes(text));
  return (
    spelledOut.length >= 2 &&
    (spelledOut.length === match.length || spelledOut.every(({ length }) => length >= MIN_LISTED_LENGTH))
  );
}

function naming(what: string, missed: readonly string[]): string[] {
  const more = missed.length - MAX_SHOWN_EXAMPLES;
  return missed.length > 0 ? [`${what}: ${listed(missed)}${more > 0 ? ` and ${more} more` : ''}.`] : [];
}

export const matchFaults = (missed: readonly string[], letThrough: readonly string[]): string[] => [
  ...naming('It should match, but does not', missed),
  ...naming('It matches, but should not', letThrough),
];

/** Whether the pattern matches each string, or why it cannot be run. */
export const matchAll = (
  answer: string,
  strings: readonly string[],
  context: CheckContext,
): Promise<Ran<boolean[]>> =>
  runPattern(`${patternScript(answer, context)} ${JSON.stringify(strings)}.map(matches)`, context);

/** A pass that the search should try to better. */
export const passByListing = (answer: string): Check => ({
  status: 'pass',
  provisional: true,
  score: 0.5 + 0.5 / (1 + answer.length),
  feedback: 'The pattern lists the examples, so it will miss other strings that fit the description.',
});

export async function checkPattern(
  problem: RegexProblem,
  answer: string,
  context: CheckContext,
): Promise<Check> {
  const { match, reject } = problem;
  const ran = await matchAll(answer, [...match, ...reject], context);
  if ('unusable' in ran) return ran.check;
  const total = match.length + reject.length;
  if (total === 0) return { status: 'unknown', feedback: 'There are no examples to try the pattern on.' };
  const matched = ran.value;
  const missed = match.filter((_, index) => !matched[index]);
  const letThrough = reject.filter((_, index) => matched[match.length + index]);
  if (missed.length + letThrough.length > 0) {
    return {
      status: 'fail',
      score: 1 - (missed.length + letThrough.length) / total,
      feedback: matchFaults(missed, letThrough).join(' '),
    };
  }
  return listsExamples(answer, problem) ? passByListing(answer) : { status: 'pass' };
}
