import type { Check } from '../../search/events.ts';
import { quote } from '../../errors.ts';
import { textAfterAnswerLabel } from '../answer-label.ts';
import { withoutThinking } from '../reply-text.ts';

const FENCED = /^```[\w-]*[ \t]*\r?\n((?:(?!```)[^])*)(?:```)?$/;

const withoutLabel = (text: string): string =>
  text.trim().replace(/^(?:(?:\*\*answer(?::\*\*|\*\*:)|answer:)\s*)+/i, '');

/** The reply without the model's thinking, a label in front, or a fence around the whole of it. */
export function readOpenAnswer(reply: string): string {
  const text = withoutLabel(withoutThinking(reply));
  return withoutLabel(FENCED.exec(text)?.[1] ?? text);
}

/** Case, spacing, and quotes, emphasis or a full stop around an answer make no difference. */
export function normalForm(answer: string): string {
  const plain = answer.normalize('NFC').toLowerCase().replace(/\s+/g, ' ');
  return plain.replace(/^[ *`"'“‘]{1,8}|[ *`"'”’.!]{1,8}$/g, '') || plain;
}

/** A longer answer that merely mentions the expected one may deny it, so it must be the whole or the labelled answer. */
export function compareWithExpected(answer: string, expected: string): Check {
  const stated = [answer, textAfterAnswerLabel(answer.split('\n')) ?? answer];
  return stated.some((text) => normalForm(text) === normalForm(expected))
    ? { status: 'pass', score: 1 }
    : { status: 'fail', score: 0, feedback: `The expected answer is ${quote(expected, 200)}.` };
}
