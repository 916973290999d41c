// Which inputs are worth a person's attention, and in what order.
import type { Question } from '../search/events.ts';
import type { FurtherInput } from '../tasks/prober.ts';

/** What the rivals gave on one input. */
export interface Column {
  input: FurtherInput;
  /** The commonest first. `from` numbers the rivals that gave it. */
  outputs: { text: string; from: number[]; votes: number }[];
  /** From 0 to 1, how far its variants, or else the answers that nearly passed, differ from the answer to be returned. */
  doubt: number;
}

const MAX_SPLITTING = 8;
const MAX_TELLING = 4;
/** In characters. Nobody can say at a glance whether more is right. */
const MAX_LENGTH = 400;
/** What a question loses for each way in which it is odd, each character, and each earlier one that is like it. */
const COSTS = { oddness: 0.2, character: 0.002, sameKind: 0.3, sameOutput: 0.1 };

/** A question that has been chosen, or asked already. */
export interface Earlier {
  kind?: string;
  output?: string;
}

const lengthOf = ({ input, outputs }: Column): number =>
  input.text.length + Math.max(...outputs.map(({ text }) => text.length));

/** The chance that two rivals, drawn at random, differ on it. */
function splitOf({ outputs }: Column): number {
  const total = outputs.reduce((sum, { votes }) => sum + votes, 0);
  return 1 - outputs.reduce((sum, { votes }) => sum + (votes / total) ** 2, 0);
}

/** Takes the best in turn, so that each choice counts against those that are like it. */
function pick(
  columns: Column[],
  gain: (column: Column) => number,
  count: number,
  asked: readonly Earlier[],
): Column[] {
  const [left, seen, picked] = [new Set(columns), [...asked], [] as Column[]];
  const worth = (column: Column): number =>
    gain(column) -
    COSTS.oddness * column.input.oddness -
    COSTS.character * lengthOf(column) -
    COSTS.sameKind * seen.filter(({ kind }) => kind === column.input.kind).length -
    COSTS.sameOutput * seen.filter(({ output }) => output === column.outputs[0]?.text).length;
  while (left.size > 0 && picked.length < count) {
    const best = [...left].reduce((a, b) => (worth(b) > worth(a) ? b : a));
    left.delete(best);
    picked.push(best);
    seen.push({ kind: best.input.kind, output: best.outputs[0]?.text });
  }
  return picked;
}

/** First the inputs that split the rivals, then those on which they are likeliest to be wrong together. */
export function rankQuestions(columns: readonly Column[], asked: readonly Earlier[]): Question[] {
  const readable = columns.filter((column) => lengthOf(column) <= MAX_LENGTH);
  const splitting = readable.filter(({ outputs }) => outputs.length > 1);
  const agreed = readable.filter(({ outputs }) => outputs.length === 1);
  return [
    ...pick(splitting, (column) => splitOf(column) + column.doubt, MAX_SPLITTING, asked),
    ...pick(agreed, ({ doubt }) => doubt, MAX_TELLING, asked),
  ].map(({ input, outputs }) => ({ input: input.text, outputs: outputs.map(({ text }) => text) }));
}
