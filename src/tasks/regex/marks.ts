// Finds an answer's matches in a text that the user pastes.
import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { CheckContext } from '../check-context.ts';
import type { Marks } from '../tryout.ts';
import { checkedPattern } from './checked-pattern.ts';
import { groupsIn } from './extract/group-names.ts';
import { readRegexProblem, testedStrings } from './problem.ts';
import { runPattern } from './run.ts';

export const MAX_MATCHES = 1000;
/** A template with `$'` can make a text as long as its square. */
const MAX_REPLACED = 10 * LIMITS.problemCharacters;

/** Defines `marks`, from the `job` before it. */
const SCRIPT = String.raw`
  const pattern = new RegExp(job.source, job.flags + 'dg');
  const marks = { names: [...new Set(job.names)], matches: [], more: false };
  // The line breaks have the odd places.
  const pieces = job.byLine ? job.text.split(/(\r\n?|\n)/) : [job.text];
  let offset = 0;
  for (const [place, line] of pieces.entries()) {
    const range = ([start, end]) => ({ start: offset + start, end: offset + end });
    pattern.lastIndex = 0;
    for (let found; place % 2 === 0 && !marks.more && (found = pattern.exec(line)); ) {
      const groups = job.names.flatMap((name, at) => (found[at + 1] ? { name, ...range(found.indices[at + 1]) } : []));
      if (marks.matches.length === job.most) marks.more = true;
      else marks.matches.push({ ...range(found.indices[0]), groups });
      if (found[0] === '') pattern.lastIndex += line.codePointAt(found.index) > 0xffff ? 2 : 1;
    }
    offset += line.length;
  }
  if (job.template !== undefined)
    marks.replaced = pieces.map((line, place) => (place % 2 ? line : line.replace(pattern, job.template))).join('');
  marks`;

/** Each line is searched on its own, as the tests were, unless one of those spans lines. */
export async function markMatches(
  problemText: string,
  answer: string,
  text: string,
  context: CheckContext,
): Promise<Marks> {
  if (text.length > LIMITS.problemCharacters) throw new InputError('A text to search may be at most 100 kB.');
  const problem = readRegexProblem(problemText);
  const { template, ...pattern } = checkedPattern(problem, answer, context);
  const job = {
    ...{ ...pattern, text, most: MAX_MATCHES },
    names: groupsIn(pattern).map(({ name }, at) => name ?? String(at + 1)),
    byLine: !testedStrings({ ...problem, reject: [] }).some((line) => /[\r\n]/.test(line)),
    ...(problem.extraction?.kind === 'replacements' && { template }),
  };
  const ran = await runPattern<Marks>(`const job = ${JSON.stringify(job)};${SCRIPT}`, context);
  if ('unusable' in ran) throw new InputError(ran.unusable);
  if ((ran.value.replaced?.length ?? 0) > MAX_REPLACED)
    throw new InputError('The replaced text would be longer than 1 MB. Paste less.');
  return ran.value;
}
