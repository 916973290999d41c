// Reads the answer to a problem that extracts. It is checked and copied exactly as it is read.
import type { EarlyStop } from '../../../search/world.ts';
import { linesIn } from '../../reply-text.ts';
import { anchored } from '../anchors.ts';
import type { RegexProblem } from '../problem.ts';
import { patternStop, readPattern, spelled, splitPattern, writePattern } from '../reply.ts';
import { type Extraction, type GroupTests, linesOf } from './extraction.ts';
import { withStatedNames } from './group-names.ts';
import { holdsCall, readReplacement } from './replacement-reply.ts';
import type { Groups } from './stated-groups.ts';

export type ExtractionProblem = RegexProblem & { extraction: Extraction };

export const extracts = (problem: RegexProblem): problem is ExtractionProblem =>
  problem.extraction !== undefined;

function spansLine([line, groups]: [string, Groups]): boolean {
  const values = [...groups.values()].filter(Boolean);
  const isLast = (first: number) => (value: string, at: number) => at !== first && line.endsWith(value);
  return (
    values.includes(line) || values.some((value, at) => line.startsWith(value) && values.some(isLast(at)))
  );
}

/** Anchors would fail a pattern that picks its groups out of a longer line. */
const spansLines = ({ tests }: GroupTests): boolean => [...tests].every(spansLine);

/** A pattern such as `Failed password for (\w+)` looks like prose, but opens with words of the user's lines. */
function openingWithWords(reply: string, lines: readonly string[]): string | undefined {
  const [first = ''] = linesIn(reply);
  const words = /^[A-Za-z][^\\[(`]*/.exec(first)?.[0];
  return words && /\(.*[\\*+[]/.test(first.slice(0, 500)) && lines.some((line) => line.includes(words))
    ? spelled(first)
    : undefined;
}

export function readExtractionAnswer(
  reply: string,
  { match, reject, extraction }: ExtractionProblem,
  anywhere: boolean,
): string | undefined {
  if (extraction.kind === 'replacements') return readReplacement(reply, [...extraction.tests.values()]);
  const lines = linesOf(extraction);
  const found = openingWithWords(reply, lines) ?? readPattern(reply, [...lines, ...match, ...reject]);
  if (!found) return undefined;
  const named = withStatedNames(splitPattern(found), extraction);
  return writePattern(!anywhere && spansLines(extraction) ? anchored(named) : named);
}

export function extractionStop({ match, reject, extraction }: ExtractionProblem): EarlyStop {
  const stop = patternStop({ match: [...linesOf(extraction), ...match], reject });
  // A replacement may follow its pattern in a block of its own, so no fence marks the end.
  return extraction.kind === 'groups' ? stop : { endMarks: [], isWhole: holdsCall };
}
