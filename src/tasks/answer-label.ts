const LABEL = /\b(?:answer|solution)\*{0,2} ?:\*{0,2}|<answer>|^[#* ]{0,9}final answer\*{0,2}$/i;
export const ANSWER_PHRASE = /\banswer is\b:?/i;
/** What is said about an answer, or leads up to one. */
const REMARK =
  /\b(?:(?:in)?correct|right|wrong|valid|reasonable|consistent|verified|confirmed|same|follow\w*|below|above|here|steps?|let|let's|sure|working|solution|simple|therefore)\b|:\**$/i;

/** Ends just before an answer that is only entertained or talked about: "You might think the". */
const HEDGE =
  /\b(?:(?:(?:might|may|could|would|people|many|some|you)(?: \w+)? (?:think|assume|believe|guess|expect)|(?:might|may|could) (?:say|seem)|tempt\w+|mistake\w*|wrongly|incorrectly|suppose|whether|if|(?:I|we) hope|at first(?: glance)?,?)(?: [\w']+){0,5}|(?:not|explanation (?:of|for)) (?:the|this)) $/i;
/** Follows one that is taken back at once: "20? No" or "20, but that is wrong". */
const RETRACTION =
  /^[^.?]{0,30}(?:\?|[.,;]? (?:but|however)\b(?:.{0,60}(?:wrong|incorrect|mistake)|(?!.{0,12}\b(?:if|note|check|verify)\b).{0,60}=))/i;

/** Whether the answer that a mark brings is not meant. `lead` is the text before the mark. */
export const isGuess = (lead: string, answer: string): boolean =>
  HEDGE.test(lead.slice(-80)) || RETRACTION.test(answer);

export function isAnswerLine(line: string): boolean {
  if (LABEL.test(line)) return true;
  const [answer = '', lead] = line.split(ANSWER_PHRASE).reverse();
  return lead !== undefined && !isGuess(lead, answer);
}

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
