// Signs that a result does not answer its question. None is proof, so they only lessen its vote.
import type { ResultTable } from '../tables.ts';
import { literalsIn } from './literals.ts';
import { showValue } from './prompts.ts';
import { withoutRepeats } from './results.ts';

export interface Doubt {
  /** What the result counts for in a vote, in place of 1. */
  score: number;
  /** Set where the query is worth revising. */
  feedback?: string;
}

const ASKS_FOR_SEVERAL =
  /\b(?:each|every|per|by|list|show|respectively|breakdown)\b|\band (?:how|what|which|who|when|their|its)\b/i;
const ASKS_FOR_NUMBER =
  /\bhow (?:many|much)\b|^what(?: is| was|'s) the (?:total|number|sum|average|difference)\b/i;
const ASKS_FOR_ONE = /\b(?:which|what|who|when|where)\b/i;
const SINGLES_OUT =
  /\b(?:most|least|first|last|next|previous|only|best|worst|(?:high|low|larg|small|bigg|long|short|old|young|earli|lat|few|great|fast|slow|tall)est)\b/i;
const WORDS_FOR_ORDER = [
  'sort(?:ed)?(?! of)',
  '(?:order|rank)(?:ed)? (?:them |these |it )?by|ranked from',
  '^(?:order|rank) (?:the|all)',
  String.raw`(?:in|reverse|in (?:date|time|name|price|size|numerical)|(?:in|de)creasing) order(?! to| #?\d)`,
  '(?:a|de)scending|alphabetical(?:ly)?|chronological(?:ly)?',
  'a to z|z to a|high to low|low to high',
  String.raw`(?:\w{1,20}est|most|least|worst|recent) (?:first(?! name)|to (?:the )?(?:\w{1,20}est|most|least|worst))`,
];
const ASKS_FOR_ORDER = new RegExp(String.raw`\b(?:${WORDS_FOR_ORDER.join('|')})\b`, 'i');

export const asksForOrder = (question: string): boolean => ASKS_FOR_ORDER.test(question);

/** What a query gives when its conditions leave no row. */
export const isBlank = ({ rows }: ResultTable): boolean =>
  rows.every((row) => row.every((value) => value === null)) ||
  (rows.length === 1 && rows[0]?.every((value) => !value) === true);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function doubtAbout(result: ResultTable, sql: string, question: string): Doubt | undefined {
  const { columns, rows } = result;
  const [[first] = []] = rows;
  if (first === undefined)
    return { score: 0.1, feedback: 'It gives no rows. Check each condition against the data.' };
  if (isBlank(result))
    return {
      score: first === 0 ? 0.25 : 0.1,
      feedback: `It gives ${showValue(first)}. Check each condition against the data.`,
    };
  if (ASKS_FOR_SEVERAL.test(question)) return undefined;
  const isOneValue = columns.length === 1 && rows.length === 1;
  if (ASKS_FOR_NUMBER.test(question) && !(isOneValue && /\d/.test(String(first)))) {
    const given = isOneValue
      ? showValue(first)
      : `${counted(rows.length, 'row')} of ${counted(columns.length, 'column')}`;
    return { score: 0.25, feedback: `It gives ${given}, but the question asks for one number.` };
  }
  // A choice between two things is rightly answered by one of them.
  if (isOneValue && !/\bor\b/i.test(question) && literalsIn(sql).some(({ text }) => text === first))
    return {
      score: 0.25,
      feedback: `It only gives back ${showValue(first)}, which it was told to look for.`,
    };
  if (!ASKS_FOR_ONE.test(question) || !SINGLES_OUT.test(question)) return undefined;
  return columns.length > 1 || withoutRepeats(result).rows.length > 1 ? { score: 0.5 } : undefined;
}
