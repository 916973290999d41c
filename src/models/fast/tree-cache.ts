import { PAGE_TOKENS, pagesFor, type Runtime } from './runtime.ts';

/** One cached token, after those on the path to it. */
export class Prefix {
  readonly children = new Map<number, Prefix>();
  /** The sequences that end here. Every leaf has one. */
  readonly sequences: Sequence[] = [];
  /** Logits that have been read here. Asking for them again needs no pass. */
  logits?: Map<number, number>;
  readonly length: number;

  constructor(
    readonly parent?: Prefix,
    readonly token = -1,
  ) {
    this.length = parent ? parent.length + 1 : 0;
  }
}

export interface Sequence {
  readonly id: number;
  end: Prefix;
}

/** A prefix tree of tokens whose branches are forked sequences. When pages run out, the least recently used go. */
export class TreeCache {
  private readonly root = new Prefix();
  /** Least recently used first. */
  private readonly sequences = new Set<Sequence>();
  /** Sequence 0 is WebLLM's own. */
  private lastId = 0;
  evictions = 0;

  constructor(private readonly runtime: Runtime) {}

  get size(): number {
    return this.sequences.size;
  }

  /** The longest cached start of `tokens`, up to `limit` long. */
  match(tokens: readonly number[], limit = tokens.length): Prefix {
    let prefix = this.root;
    while (prefix.length < limit) {
      const next = prefix.children.get(tokens[prefix.length] ?? -1);
      if (!next) break;
      prefix = next;
    }
    return prefix;
  }

  /** Logits that were read after exactly these tokens, if all that are wanted were. */
  recall(tokens: readonly number[], wanted: readonly number[]): number[] | undefined {
    const prefix = this.match(tokens);
    const known = wanted.flatMap((token) => prefix.logits?.get(token) ?? []);
    if (prefix.length < tokens.length || known.length < wanted.length) return undefined;
    this.touch(this.holderOf(prefix));
    return known;
  }

  /**
   * A sequence that holds exactly `prefix`, with room for `count` more tokens, or nothing if there is
   * no room. `claims` maps the sequences already in this pass to the pages that each will take.
   */
  claim(prefix: Prefix, count: number, claims: Map<Sequence, number>): Sequence | undefined {
    const promised = [...claims.values()].reduce((sum, pages) => sum + pages, 0);
    const makeRoom = (pages: number, needed?: Sequence): boolean =>
      this.evictFor(promised + pages, (sequence) => sequence === needed || claims.has(sequence));
    let sequence = prefix.sequences.find((idle) => !claims.has(idle));
    if (!sequence) {
      const parent = prefix === this.root ? undefined : this.holderOf(prefix);
      if (!makeRoom(Math.sign(prefix.length % PAGE_TOKENS), parent)) return undefined;
      sequence = { id: ++this.lastId, end: prefix };
      if (parent) this.runtime.fork(parent.id, sequence.id, prefix.length);
      else this.runtime.add(sequence.id);
      prefix.sequences.push(sequence);
    }
    this.touch(sequence);
    const pages = pagesFor(prefix.length + count) - pagesFor(prefix.length);
    if (!makeRoom(pages, sequence)) return undefined;
    claims.set(sequence, pages);
    return sequence;
  }

  /** Records that a pass has added these tokens. */
  extend(sequence: Sequence, tokens: readonly number[]): void {
    let prefix = sequence.end;
    for (const token of tokens) {
      const next = prefix.children.get(token) ?? new Prefix(prefix, token);
      prefix.children.set(token, next);
      prefix = next;
    }
    this.move(sequence, prefix);
  }

  /** Gives up what follows the first `keep` of these tokens, as far as no other sequence holds it. */
  trim(tokens: readonly number[], keep: number): void {
    const [kept, [sequence]] = [this.match(tokens, keep), this.match(tokens).sequences];
    if (!sequence || sequence.end === kept) return;
    const heldByOthers = kept.sequences.length > 0 || kept.children.size > 1;
    if (heldByOthers || this.runtime.freePages() === 0) return this.remove(sequence);
    this.runtime.trim(sequence.id, sequence.end.length - keep);
    this.move(sequence, kept);
  }

  clear(): void {
    for (const sequence of this.sequences) this.remove(sequence);
  }

  private evictFor(pages: number, isNeeded: (sequence: Sequence) => boolean): boolean {
    for (const sequence of this.sequences) {
      if (this.runtime.freePages() >= pages) break;
      if (isNeeded(sequence)) continue;
      this.remove(sequence);
      this.evictions++;
    }
    return this.runtime.freePages() >= pages;
  }

  private holderOf(prefix: Prefix): Sequence {
    let at = prefix;
    while (!at.sequences[0]) [at] = at.children.values() as Iterable<Prefix> as [Prefix];
    return at.sequences[0];
  }

  private touch(sequence: Sequence): void {
    this.sequences.delete(sequence);
    this.sequences.add(sequence);
  }

  private remove(sequence: Sequence): void {
    this.runtime.remove(sequence.id);
    this.sequences.delete(sequence);
    this.move(sequence, undefined);
  }

  private move(sequence: Sequence, to: Prefix | undefined): void {
    const from = sequence.end;
    from.sequences.splice(from.sequences.indexOf(sequence), 1);
    to?.sequences.push(sequence);
    sequence.end = to ?? this.root;
    for (let at = from; at.parent && at.sequences.length + at.children.size === 0; at = at.parent) {
      at.parent.children.delete(at.token);
    }
  }
}
