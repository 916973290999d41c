// Strings to try patterns on: the user's own with one change each, and those that part their automata.
import type { FurtherInput, Leads } from '../../prober.ts';
import { mentionsIn } from '../guide/mentions.ts';
import type { RegexProblem } from '../problem.ts';

type Candidate = [kind: string, text: string];

const MAX_EXAMPLES = 2;
const MAX_EXAMPLE_LENGTH = 80;
const MAX_RUNS = 10;
const MAX_LITERALS = 6;
const RUN = /[A-Z]+|[a-z]+|\d+|[^]/gu;
const LOOKAROUND = /\(\?<?[!=](?:\.\*)?(\w{1,20})\)/g;
/** One for each kind of character. */
const CHARACTERS = ['a', 'A', '1', '-'];
const UNUSUAL = [/^$/, /\s/, /[\n\r]/, /[^ -~]/];

const shortest = (examples: readonly string[]): string[] =>
  examples
    .filter(({ length }) => length <= MAX_EXAMPLE_LENGTH)
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_EXAMPLES);

/** Each run of like characters in turn is made shorter or longer, or is given another kind of character. */
function mutations(example: string): Candidate[] {
  return [...example.matchAll(RUN)].slice(0, MAX_RUNS).flatMap(({ 0: run, index }, place) => {
    const [first = '', ...rest] = run;
    const changes = {
      none: '',
      one: first,
      shorter: rest.join(''),
      longer: run + first,
      long: run + first.repeat(6),
      ...Object.fromEntries(CHARACTERS.map((other) => [other, other + rest.join('')])),
    };
    return Object.entries(changes).map(([change, text]): Candidate => [
      `${change} ${place}`,
      example.slice(0, index) + text + example.slice(index + run.length),
    ]);
  });
}

/** What a description or a lookaround names is often forbidden or required at some place. */
function literalsIn(problem: RegexProblem, patterns: readonly string[]): string[] {
  const looked = [...patterns.join('\n').matchAll(LOOKAROUND)].map(([, words = '']) => words);
  return [...new Set([...looked, ...mentionsIn(problem).literals])].slice(0, MAX_LITERALS);
}

function withLiterals(example: string, literals: readonly string[]): Candidate[] {
  const characters = [...example];
  return literals.flatMap((literal) =>
    [0, 1, Math.max(0, characters.length - literal.length)].map((at): Candidate => [
      `with ${literal}`,
      characters.toSpliced(at, literal.length, literal).join(''),
    ]),
  );
}

async function differences({ rivals, nearMisses }: Leads, examples: readonly string[]): Promise<Candidate[]> {
  // refa is large, and most searches never need it.
  const { automatonOf, matchedOnlyBy } = await import('./automata.ts');
  const [first, ...others] = [...rivals, ...nearMisses].flatMap((pattern) => automatonOf(pattern) ?? []);
  if (!first) return [];
  return others.flatMap((other, index) =>
    [...matchedOnlyBy(first, other, examples), ...matchedOnlyBy(other, first, examples)].map(
      (text): Candidate => [`differs from ${index}`, text],
    ),
  );
}

export async function furtherStrings(problem: RegexProblem, leads: Leads): Promise<FurtherInput[]> {
  const { match, reject } = problem;
  const matching = shortest(match);
  const literals = literalsIn(problem, leads.rivals);
  const candidates: Candidate[] = [
    ...matching.flatMap((example) => [...mutations(example), ...withLiterals(example, literals)]),
    ...matching.flatMap((example) =>
      [` ${example}`, `${example} `].map((text): Candidate => ['space', text]),
    ),
    ...shortest(reject).flatMap(mutations),
    ...(await differences(leads, [...matching, ''])),
    ['empty', ''],
  ];
  const known = new Set([...match, ...reject]);
  const unusual = UNUSUAL.filter((trait) => ![...known].some((example) => trait.test(example)));
  const usualLength = matching[0]?.length ?? 0;
  return candidates
    .filter(([, text]) => !known.has(text) && known.add(text))
    .map(([kind, text]) => ({
      kind,
      text: JSON.stringify(text),
      oddness: unusual.filter((trait) => trait.test(text)).length + Number(text.length < usualLength - 1),
    }));
}
