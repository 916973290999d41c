export interface Recommendation {
  /** An id in the catalog. */
  model: string;
  /** Its measured rate, or that it has none. docs/benchmarks.md has the method. */
  note: string;
}

const RECOMMENDED: Record<string, Recommendation> = {
  code: { model: 'Qwen2.5-Coder-1.5B-Instruct', note: 'Unmeasured.' },
};

export const recommendation = (task: string): Recommendation | undefined =>
  Object.hasOwn(RECOMMENDED, task) ? RECOMMENDED[task] : undefined;
