// Reads the result that a comment states for the statement before it, as in `add(2, 2) // => 4`.
import type { AnyNode, Comment } from 'acorn';
import { namesIn, tryExpression } from '../javascript-syntax.ts';

export interface Remark {
  /** The source of the value, if that is all that the comment holds. */
  value?: string;
  /** How it says that it states a result, if it does. */
  mark?: 'arrow' | 'words';
}

const ARROW = /^(?:={1,3}>?|-{1,2}>|→|⇒|>)/;
const WORDS =
  /^(?:(?:should|must|will|to|be|is|returns?|gives?|prints?|logs?|equals?|outputs?|expect(?:s|ed)?|results?|value|wants?|answer)\b[ :=]{0,3}){1,4}/i;
/** Before prose, the other words may only explain, as in "print the sum". */
const EXPECTING = /^(?:should|must|expect)/i;
const CONSTANTS = ['undefined', 'NaN', 'Infinity', 'Map', 'Set', 'Date'];
const DATA = /^(?:Literal|Identifier|TemplateLiteral|(?:Array|Object|Unary|New)Expression)$/;

function readRemark(comment: string): Remark {
  const text = comment.trim();
  const [arrow, words] = [ARROW.exec(text), WORDS.exec(text)];
  const rest = text
    .slice((arrow ?? words)?.[0].length)
    .replace(/[.;]$/, '')
    .trim();
  const node = tryExpression(rest);
  // Its source must end with it, since a second comment would swallow what follows.
  const isData =
    node &&
    node.end - 1 === rest.length &&
    DATA.test(node.type) &&
    [...namesIn(node)].every((name) => CONSTANTS.includes(name));
  return {
    value: isData ? rest : undefined,
    mark: arrow ? 'arrow' : (isData && words) || EXPECTING.test(text) ? 'words' : undefined,
  };
}

/**
 * Finds the comment after a statement's last expression, since its semicolon may open a later line.
 * Without an arrow, one on the next line may be about what follows it, so its value counts only if nothing does.
 */
export function remarkFinder(
  source: string,
  comments: readonly Comment[],
): (expression: AnyNode) => Remark | undefined {
  const byStart = new Map(comments.map((comment) => [comment.start, comment]));
  const gap = /[ \t);]*(\n[ \t]*)?/y;
  const paragraphEnd = /\n[ \t]*\n|\s*$/y;
  return ({ end }) => {
    gap.lastIndex = end;
    const [spaces = '', nextLine] = gap.exec(source) ?? [];
    const comment = byStart.get(end + spaces.length);
    if (!comment) return undefined;
    const remark = readRemark(comment.value.replaceAll('\n', ' '));
    if (nextLine === undefined || remark.mark === 'arrow') return remark;
    if (remark.value === undefined) return undefined;
    paragraphEnd.lastIndex = comment.end;
    return paragraphEnd.test(source) ? remark : { mark: 'words' };
  };
}
