import type { Check } from '../../../search/events.ts';
import type { CheckContext } from '../../check-context.ts';
import { matchFaults, passByListing } from '../check.ts';
import { testedStrings } from '../problem.ts';
import { shown } from '../prompts.ts';
import type { ExtractionProblem } from './answer.ts';
import { type Extraction, linesOf } from './extraction.ts';
import { groupsIn } from './group-names.ts';
import { namesOf, type Outcome, outcomesOf, partsOf } from './outcome.ts';
import { type Groups, isNumber } from './stated-groups.ts';

/** More would crowd a small model's context. */
const MAX_FAULTS = 2;
/** The part of a line's score that matching it earns. The rest is for what it captures or becomes. */
const FOR_MATCHING = 0.25;
/** How much is shown before the first difference in a long line. */
const LEAD_IN = 30;

/** How a line fared. One that did not match has neither a score nor a fault of its own. */
interface Mark {
  score: number;
  fault?: string;
}

const partly = (share: number): number => FOR_MATCHING + (1 - FOR_MATCHING) * share;

function sharedStart(one: readonly string[], other: readonly string[]): number {
  const at = one.findIndex((character, index) => character !== other[index]);
  return at < 0 ? one.length : at;
}

/** Both texts, from just before they part. */
function contrast(got: string, wanted: string): string {
  const from = Math.max(0, sharedStart([...got], [...wanted]) - LEAD_IN);
  const show = (text: string): string => shown((from > 0 ? '…' : '') + [...text].slice(from).join(''));
  return `${show(got)}, but should be ${show(wanted)}`;
}

/** From 0 to under 1, how much of two different texts is their common start and end. */
function likeness(got: string, wanted: string): number {
  const [one, other] = [[...got], [...wanted]];
  const start = sharedStart(one, other);
  const end = sharedStart(one.slice(start).reverse(), other.slice(start).reverse());
  return (start + end) / Math.max(one.length, other.length);
}

/** A group that the pattern lacks is named once, and not again on every line. */
function markGroups(line: string, wanted: Groups, { matched, values }: Outcome, missing: string[]): Mark {
  if (!matched) return { score: 0 };
  const all = [...wanted].map(([name, value], at) => ({ name, value, got: values[at] ?? '' }));
  const wrong = all.filter(({ name, value, got }) => got !== value && !missing.includes(name));
  const faults = wrong
    .slice(0, MAX_FAULTS)
    .map(({ name, value, got }) => `group ${name} is ${contrast(got, value)}`);
  return {
    score: partly(1 - (wrong.length + missing.length) / all.length),
    fault: wrong.length > 0 ? `In ${shown(line)}, ${faults.join(', and ')}.` : undefined,
  };
}

function markReplaced(line: string, wanted: string, { matched, replaced }: Outcome): Mark {
  if (replaced === wanted) return { score: 1 };
  if (!matched) return { score: 0 };
  return {
    score: partly(likeness(replaced, wanted)),
    fault: `${shown(line)} becomes ${contrast(replaced, wanted)}.`,
  };
}

function missingGroups(answer: string, extraction: Extraction): string[] {
  const groups = groupsIn(partsOf(answer));
  return namesOf(extraction).filter((name) =>
    isNumber(name) ? Number(name) > groups.length : !groups.some((group) => group.name === name),
  );
}

/** Whether the pattern spells out every line, and the description names none of them. */
function listsLines(answer: string, { description, extraction }: ExtractionProblem): boolean {
  const bare = partsOf(answer).source.replace(/\\(.)|\((?:\?:|\?<\w+>)?|[)^$]/g, '$1');
  const alternatives = new Set(bare.split('|'));
  return linesOf(extraction).every((line) => alternatives.has(line) && !description.includes(line));
}

export async function checkExtraction(
  problem: ExtractionProblem,
  answer: string,
  context: CheckContext,
): Promise<Check> {
  const { match, reject, extraction } = problem;
  const strings = testedStrings(problem);
  const ran = await outcomesOf(answer, extraction, strings, context);
  if ('unusable' in ran) return ran.check;
  const outcomes = new Map(strings.map((text, at) => [text, ran.value[at]]));
  const on = (text: string): Outcome => outcomes.get(text) as Outcome;
  const missing = missingGroups(answer, extraction);
  const marks =
    extraction.kind === 'groups'
      ? [...extraction.tests].map(([line, wanted]) => markGroups(line, wanted, on(line), missing))
      : [...extraction.tests].map(([line, wanted]) => markReplaced(line, wanted, on(line)));
  const missedLines = linesOf(extraction).filter((_, at) => marks[at]?.score === 0);
  const missed = match.filter((text) => !on(text).matched);
  const letThrough = reject.filter((text) => on(text).matched);
  const faults = marks.flatMap(({ fault }) => fault ?? []);
  const more = faults.length - MAX_FAULTS;
  const feedback = [
    ...(missing.length > 0 ? [`It has no group ${missing.join(' or ')}.`] : []),
    ...matchFaults([...missedLines, ...missed], letThrough),
    ...faults.slice(0, MAX_FAULTS),
    ...(more > 0 ? [`${more} more ${more === 1 ? 'line is' : 'lines are'} wrong.`] : []),
  ].join(' ');
  if (feedback === '') return listsLines(answer, problem) ? passByListing(answer) : { status: 'pass' };
  const lost = marks.reduce((sum, { score }) => sum + 1 - score, missed.length + letThrough.length);
  return { status: 'fail', score: 1 - lost / strings.length, feedback };
}
