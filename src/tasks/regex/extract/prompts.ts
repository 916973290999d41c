import { clipped } from '../../../errors.ts';
import { template } from '../../prompts.ts';
import { readRegexProblem } from '../problem.ts';
import { MAX_SHOWN_EXAMPLES, showProblem } from '../prompts.ts';
import type { ExtractionProblem } from './answer.ts';
import { ARROW } from './arrow.ts';
import { shownTests } from './extraction.ts';

/** A log line is longer than most strings to match, and its end matters. */
const MAX_SHOWN_CHARACTERS = 200;

export function showExtraction({ extraction, ...problem }: ExtractionProblem): string {
  const { description, ...strings } = problem;
  const tests = shownTests(extraction)
    .slice(0, MAX_SHOWN_EXAMPLES)
    .map(([line, result]) =>
      [JSON.stringify(line), result].map((text) => clipped(text, MAX_SHOWN_CHARACTERS)),
    )
    .map((parts) => parts.join(` ${ARROW} `));
  return [description, ...tests, showProblem({ ...strings, description: '' })].filter(Boolean).join('\n');
}

const shown = (problem: string): string => showExtraction(readRegexProblem(problem) as ExtractionProblem);

export const GROUPS_PROMPT = template(
  'Write a short, general regular expression with a group for each value. Reply with the pattern only.',
  [
    [
      shown(
        'A part: its code, count and any note.\nGroups:\nAB-7 x12 (on sale) => code: AB-7, count: 12, note: on sale\nXYZ-40 x3 => code: XYZ-40, count: 3',
      ),
      String.raw`^(?<code>[A-Z]+-\d+) x(?<count>\d+)(?: \((?<note>.+)\))?$`,
    ],
    [
      shown('The size in a sentence.\nGroups:\nIt is 3.5 kg now => 3.5, kg'),
      String.raw`(\d+(?:\.\d+)?) ([a-z]+)`,
    ],
  ],
);

export const REPLACEMENT_PROMPT = template(
  'Write one JavaScript replace call, with a short, general regular expression and a replacement string. Reply with the call only.',
  [
    [
      shown('Put each unit before its number.\nReplace:\n3 kg or 12 lb => kg:3 or lb:12'),
      String.raw`text.replace(/(\d+) ([a-z]+)/g, "$2:$1")`,
    ],
  ],
);
