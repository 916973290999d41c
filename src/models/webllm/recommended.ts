export interface Recommendation {
  /** An id in the catalog. */
  model: string;
  /** Its measured rate, or that it has none. docs/benchmarks.md has the method. */
  note: string;
}

const MEASURED_MODEL = 'SmolLM2-1.7B-Instruct';
const ELSEWHERE = 'Measured under llama.cpp, not in a browser.';

const RECOMMENDED: Record<string, Recommendation> = {
  game24: {
    model: MEASURED_MODEL,
    note: `With Auto it solved 46 of 50 hard puzzles, and 1 in one try. ${ELSEWHERE}`,
  },
  arithmetic: { model: MEASURED_MODEL, note: 'Unmeasured on this task.' },
  code: {
    model: 'Qwen2.5-Coder-1.5B-Instruct',
    note: 'Unmeasured, but trained for code. SmolLM2 1.7B solved 16 of 40 test problems with Auto, and 8 in one try.',
  },
  regex: {
    model: MEASURED_MODEL,
    note: `With Auto it solved 17 of 40 test problems, and 2 in one try. ${ELSEWHERE}`,
  },
  word: {
    model: MEASURED_MODEL,
    note: `With Auto it solved 22 of 40 test problems, and 15 in one try. ${ELSEWHERE}`,
  },
  open: { model: 'Qwen2.5-1.5B-Instruct', note: 'Unmeasured: no benchmark has your criteria.' },
};

export const recommendation = (task: string): Recommendation | undefined =>
  Object.hasOwn(RECOMMENDED, task) ? RECOMMENDED[task] : undefined;
