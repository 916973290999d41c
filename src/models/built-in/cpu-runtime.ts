import { pagesFor, type Row, type Runtime } from '../fast/runtime.ts';
import { draw, likeliestOf, softmax } from '../fast/sampling.ts';
import type { Llama, Position } from './llama.ts';

/** The fast path's runtime in plain JavaScript. A fork shares its parent's positions, which never change. */
export class CpuRuntime implements Runtime {
  /** A prompt and its reply fill about one page, of which 70 kB or so are not shared. */
  readonly pages = 1024;
  readonly maxRows = 32;
  readonly maxPassTokens = 64;
  private readonly sequences = new Map<number, Position[]>();
  private usedPages = 0;

  constructor(private readonly llama: Llama) {}

  freePages(): number {
    return this.pages - this.usedPages;
  }

  add(sequence: number): void {
    this.hold(sequence, []);
  }

  fork(parent: number, child: number, length: number): void {
    this.hold(child, this.held(parent).slice(0, length));
  }

  trim(sequence: number, count: number): void {
    const positions = this.held(sequence);
    this.hold(sequence, positions.slice(0, positions.length - count));
  }

  remove(sequence: number): void {
    this.hold(sequence, []);
    this.sequences.delete(sequence);
  }

  forward(rows: readonly Row[]): Promise<number[][]> {
    return Promise.resolve(rows.flatMap((row) => this.extend(row)));
  }

  private extend({ sequence, tokens, probes }: Row): number[][] {
    const { llama } = this;
    const positions = [...this.held(sequence)];
    for (const token of tokens) positions.push(llama.next(positions, token));
    this.hold(sequence, positions);
    const last = positions.at(-1) as Position;
    return probes.map((probe) => {
      if ('tokens' in probe) return llama.logits(last, probe.tokens);
      if ('likeliest' in probe) return likeliestOf([...llama.logits(last).entries()], probe.likeliest);
      return [draw(softmax(llama.logits(last), probe.temperature), probe.seed)];
    });
  }

  private held(sequence: number): Position[] {
    return this.sequences.get(sequence) ?? [];
  }

  private hold(sequence: number, positions: Position[]): void {
    this.usedPages += pagesFor(positions.length) - pagesFor(this.held(sequence).length);
    this.sequences.set(sequence, positions);
  }
}
