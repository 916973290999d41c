// What a pattern that extracts makes of a string.
import type { CheckContext } from '../../check-context.ts';
import { splitPattern } from '../reply.ts';
import { NO_MATCH } from '../results.ts';
import { type Ran, runPattern } from '../run.ts';
import type { Extraction } from './extraction.ts';
import { type Replacement, splitReplacement } from './replacement.ts';
import { showGroups } from './stated-groups.ts';

export interface Outcome {
  matched: boolean;
  /** Those of the stated groups, in their order. */
  values: string[];
  replaced: string;
}

/** A pattern without a replacement leaves its matches as they are. */
export const partsOf = (answer: string): Replacement =>
  splitReplacement(answer) ?? { ...splitPattern(answer), template: '$&' };

export const namesOf = (extraction?: Extraction): string[] =>
  extraction?.kind === 'groups' ? extraction.names : [];

/** Defines `outcomeOf(text)`. The answer goes in as data. */
export function outcomeScript(answer: string, extraction: Extraction): string {
  const { source, flags, template } = partsOf(answer);
  const given = [source, flags, extraction.kind === 'replacements' ? template : null, namesOf(extraction)];
  return `const [source, flags, template, names] = ${JSON.stringify(given)};
    const pattern = new RegExp(source, flags.replace(/[gy]/g, '') + 'g');
    function outcomeOf(text) {
      pattern.lastIndex = 0;
      const found = pattern.exec(text);
      return {
        matched: found !== null,
        values: names.map((name) => (/^\\d/.test(name) ? found : found?.groups)?.[name] ?? ''),
        replaced: template === null ? '' : text.replace(pattern, template),
      };
    }`;
}

export const outcomesOf = (
  answer: string,
  extraction: Extraction,
  strings: readonly string[],
  context: CheckContext,
): Promise<Ran<Outcome[]>> =>
  runPattern(`${outcomeScript(answer, extraction)} ${JSON.stringify(strings)}.map(outcomeOf)`, context);

/** As a tryout or a question spells it, and as a test may. */
export function showOutcome({ matched, values, replaced }: Outcome, extraction: Extraction): string {
  if (extraction.kind === 'replacements') return JSON.stringify(replaced);
  return matched
    ? showGroups(new Map(extraction.names.map((name, at) => [name, values[at] ?? ''])))
    : NO_MATCH;
}
