// Writing a pattern piece by piece. Code lists the pieces that agree with the examples so far, and the model picks.
import type { Guide } from '../../../search/world.ts';
import type { RegexProblem } from '../problem.ts';
import { askForCondition, askForPiece } from '../prompts.ts';
import { conditionsFrom } from './conditions.ts';
import { mentionsIn } from './mentions.ts';
import { ANY_NUMBER, endsAfter, nextPieces, type Piece, repeated, sourceOf } from './pieces.ts';

/** The check still uses every example. */
const MAX_EXAMPLES = 12;
const MAX_EXAMPLE_LENGTH = 80;
const MAX_PIECES = 16;
const MAX_CONDITIONS = 4;
/** From fewer, the pieces on offer would only spell the example out. */
const MIN_EXAMPLES = 2;

const usable = (examples: readonly string[]): string[] =>
  examples
    .filter((text) => text.length <= MAX_EXAMPLE_LENGTH && !/[\n\r\u2028\u2029]/.test(text))
    .slice(0, MAX_EXAMPLES);

const holds = (condition: string, text: string): boolean => new RegExp(`^${condition}`).test(text);

/** In a list of varying length the items are alike, so each is an example of the first. */
function separatorOfItems(lists: readonly string[]): string | undefined {
  const [separator, ...others] = new Set(lists.join('').match(/[^A-Za-z0-9]/g));
  if (separator === undefined || others.length > 0) return undefined;
  return new Set(lists.map((list) => list.split(separator).length)).size > 1 ? separator : undefined;
}

export function regexGuide({ description, ...examples }: RegexProblem): Guide | undefined {
  const [match, reject] = [usable(examples.match), usable(examples.reject)];
  if (match.length < MIN_EXAMPLES) return undefined;
  const mentions = mentionsIn({ description, match, reject });
  const pattern = (body: readonly Piece[], conditions: readonly string[] = []): string =>
    conditions.join('') + sourceOf(body);

  /** A finished body may let through a string to reject. Which lookahead would stop it is for the model to say. */
  function* narrow(body: readonly Piece[]): ReturnType<Guide> {
    const chosen: string[] = [];
    let accepted = reject.filter((text) => endsAfter(body, text).includes(text.length));
    const legal = conditionsFrom(description, mentions).filter((condition) =>
      match.every((text) => holds(condition, text)),
    );
    while (chosen.length < MAX_CONDITIONS) {
      const [wrong] = accepted;
      const choices = legal.filter((condition) => !chosen.includes(condition));
      if (wrong === undefined || choices.length === 0) break;
      const condition = yield {
        choices,
        question: askForCondition(description, pattern(body, chosen), wrong),
      };
      chosen.push(condition);
      accepted = accepted.filter((text) => holds(condition, text));
    }
    return `^${pattern(body, chosen)}$`;
  }

  return function* () {
    const body: Piece[] = [];
    const separator = mentions.saysList ? separatorOfItems(match) : undefined;
    let rests = separator === undefined ? match : match.flatMap((text) => text.split(separator));
    while (body.length < MAX_PIECES) {
      const pieces = nextPieces(body, rests, mentions);
      if (pieces.length === 0) break;
      const choices = pieces.map(({ source }) => source);
      const source = yield { choices, question: askForPiece(description, pattern(body), rests) };
      const piece = pieces[choices.indexOf(source)] as Piece;
      body.push(piece);
      rests = rests.map((rest) => rest.slice(piece.ends(rest, 0).at(-1)));
    }
    return yield* narrow(separator === undefined ? body : [...body, repeated(body, separator, ANY_NUMBER)]);
  };
}
