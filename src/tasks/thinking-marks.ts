// Parts a model's thinking from its answer. The search, `checkAnswer` and the page all go by this one rule.

const NAMES = '(?:seed:)?(?:think|thinking|thought)';
const OPENINGS = [
  `<${NAMES}>`,
  String.raw`\[THINK\]`,
  '◁think▷',
  String.raw`<\|begin_of_thought\|>`,
  String.raw`<\|channel>thought`,
  String.raw`(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary)(?:<\|message\|>)?`,
].join('|');
const CLOSINGS = [
  `</${NAMES}>`,
  String.raw`\[/THINK\]`,
  '◁/think▷',
  String.raw`<\|end_of_thought\|>`,
  String.raw`<channel\|>`,
  String.raw`(?:<\|end\|>\s?)?(?:<\|start\|>assistant)?<\|channel\|>final[^\n]{0,30}?<\|message\|>`,
  // What is left of the last, from a server that drops special tokens.
  'assistantfinal',
].join('|');
const END_OF_TURN = /<\|(?:return|end)\|>\s*$/;

/** A mark inside one of these belongs to the answer, as in a function that strips such marks. */
const CODE = [
  /^ *```.*\n(?:(?! *```).*\n){0,2000} *``` *\r?$/,
  /(?<!`)`[^`\n]{1,1000}`/,
  /(?<=(?:[=(,+:?>]|return) ?)`(?!`)[^`]{0,5000}`/,
  /(?<![\w\\])"(?:\\.|[^"\\\n]){0,1000}"/,
  /(?<![\w\\])'(?:\\.|[^'\\\n]){0,1000}'(?!\w)/,
  /(?<=^|[\s;{])(?:\/\/.*|\/\*(?:(?!\/\*)[^]){0,2000}?\*\/)/,
  /(?<=^|[=(,] ?|return )\/(?:\\.|[^/\\\n]){1,300}(?<!<|\[)\//,
  /^\/?\^[^$\n]*\$/,
].map(({ source }) => source);

/** Prose may name a mark: "It removes <think> and </think> tags." */
const NOT_NAMED = String.raw`(?! (?:tag|token|mark|marker|block)s?\b)`;
const OUTSIDE = new RegExp(
  [
    `(?<opening>(?<![a-z] )(?:${OPENINGS})|(?:${OPENINGS})(?=\\w))${NOT_NAMED}`,
    `(?<closing>${CLOSINGS})${NOT_NAMED}\\s*`,
    ...CODE,
  ].join('|'),
  'gim',
);
/** Thinking may leave a quote or a fence open, so there only a mark that ends a quotation is passed over. */
const INSIDE = new RegExp(`(?:${CLOSINGS})(?!["'\`][ ,.;)]|["'\`]\\n)${NOT_NAMED}\\s*`, 'gi');
const ANY_MARK = new RegExp(`${OPENINGS}|${CLOSINGS}`, 'i');

export interface Parted {
  thinking: string;
  answer: string;
  /** The reply ends inside its thinking. */
  isThinking: boolean;
}

function findFrom(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** A block that never closes runs to the end. A lone closing mark ends one that the chat template opened. */
export function splitThinking(reply: string): Parted {
  if (!ANY_MARK.test(reply)) return { thinking: '', answer: reply, isThinking: false };
  const thoughts: string[] = [];
  let [answer, done, isThinking] = ['', 0, false];
  for (let at = 0, found; (found = findFrom(OUTSIDE, reply, at));) {
    const { opening, closing } = found.groups ?? {};
    at = found.index + found[0].length;
    if (!opening && !closing) continue;
    answer += reply.slice(done, found.index);
    if (closing) {
      thoughts.push(answer);
      answer = '';
    } else {
      const end = findFrom(INSIDE, reply, at);
      thoughts.push(reply.slice(at, end?.index));
      at = end ? end.index + end[0].length : reply.length;
      isThinking = !end;
    }
    done = at;
  }
  return {
    thinking: thoughts
      .map((thought) => thought.trim())
      .filter(Boolean)
      .join('\n'),
    answer: (answer + reply.slice(done)).replace(END_OF_TURN, ''),
    isThinking,
  };
}
