// Attempts at one problem begin alike, so each is named from the place where it parts from all before it.
import type { NodeId } from '../../search/events.ts';
import type { Log, TreeNode } from '../../search/log.ts';

/** In characters: the most that is kept before that place, and the most that any label has room for. */
const [LEAD, LENGTH] = [14, 360];
/** A label shows an attempt of this length whole. */
const SHORT = 32;

const tidy = (text: string): string =>
  text.trim().replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '));

function sharedLength(text: string, other = ''): number {
  let length = 0;
  while (length < text.length && text[length] === other[length]) length++;
  return length;
}

function placeIn(sorted: readonly string[], text: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Starts a little before `at`: with its line if that is near, and otherwise with a whole word. */
function textFrom(text: string, at: number): string {
  if (at <= LEAD || text.length <= SHORT) return text.slice(0, LENGTH);
  const lead = text.slice(at - LEAD, at);
  const start = at - LEAD + (lead.lastIndexOf('\n') + 1 || lead.search(/[^\p{L}\p{N}_\p{Cs}]|$/u));
  return `… ${text.slice(start, start + LENGTH).trimStart()}`;
}

class DistinctTexts {
  private readonly byNode: string[] = [];
  private readonly byText = new Map<string, string>();
  /** In order, so that the one that shares the longest start with a new attempt is next to its place. */
  private readonly sorted: string[] = [];

  constructor(private readonly log: Log) {}

  of(id: NodeId): string {
    while (this.byNode.length <= id) this.byNode.push(this.name(this.log.node(this.byNode.length)));
    return this.byNode[id] as string;
  }

  private name({ text: written, answer, byUser }: TreeNode): string {
    if (written !== answer) return written;
    const text = tidy(written);
    const known = this.byText.get(text);
    if (known !== undefined) return known;
    const place = placeIn(this.sorted, text);
    const shared = Math.max(
      sharedLength(text, this.sorted[place - 1]),
      sharedLength(text, this.sorted[place]),
    );
    const name = textFrom(text, shared);
    this.sorted.splice(place, 0, text);
    this.byText.set(text, byUser === 'original' ? '(unchanged)' : name);
    return name;
  }
}

const byLog = new WeakMap<Log, DistinctTexts>();

/** A step's own text, or what sets a whole answer apart. It stays the same as the tree grows. */
export function distinctText(log: Log, id: NodeId): string {
  const texts = byLog.get(log) ?? new DistinctTexts(log);
  byLog.set(log, texts);
  return texts.of(id);
}
