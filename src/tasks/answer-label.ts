const LABEL = /\b(?:answer|solution)\*{0,2} ?:\*{0,2}|<answer>|^[#* ]{0,9}final answer\*{0,2}$/i;
export const ANSWER_PHRASE = /\banswer is\b:?/i;
/** What is said about an answer, or leads up to one. */
const REMARK =
  /\b(?:(?:in)?correct|right|wrong|valid|reasonable|consistent|verified|confirmed|same|follow\w*|below|above|here|steps?|let|let's|sure|working|solution|simple|therefore)\b|:\**$/i;

export const isAnswerLine = (line: string): boolean => LABEL.test(line) || ANSWER_PHRASE.test(line);

/** What follows the last "Answer:", on its line or else on the next. */
export function textAfterAnswerLabel(lines: readonly string[]): string | undefined {
  const labelled = lines.findLastIndex((line) => LABEL.test(line));
  if (labelled < 0) return undefined;
  const text = lines[labelled]?.split(LABEL).at(-1)?.trim() || (lines[labelled + 1] ?? '');
  return text.split(/<\/answer>/i, 1)[0];
}

/** Whether the text after a label is an answer in words, such as "Bob", for which no number may stand in. */
export const isWordAnswer = (text: string, mostWords = 3): boolean =>
  /\p{L}/u.test(text) &&
  !/\d/.test(text) &&
  !REMARK.test(text) &&
  text.trim().split(/\s+/).length <= mostWords;
