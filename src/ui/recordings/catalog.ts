// The runs by a real model that come with the page. `npm run record` makes them from this list.

export interface Recording {
  /** Its file is `public/recordings/<id>.json`. */
  id: string;
  task: string;
  /** The problem, or its place among the task's examples. */
  problem: string | number;
  method: string;
  preset?: string;
  /** In place of the task's budget. */
  steps?: number;
}

export const LESSON_PUZZLES = ['4 9 10 13', '5 10 12 11'] as const;

/** The same for every method, and small enough for a tree that a class can read. */
export const LESSON_STEPS = 100;

export const LESSON_METHODS = [
  { name: 'direct', label: 'Direct answer', method: 'direct' },
  { name: 'cot', label: 'Chain of thought', method: 'cot' },
  { name: 'self-consistency', label: 'Self-consistency', method: 'self-consistency' },
  { name: 'minimal', label: 'Minimal Tree of Thoughts', method: 'tot-bfs', preset: 'minimal' },
  { name: 'default', label: 'Default search', method: 'auto' },
] as const;

export const lessonId = (puzzle: string, name: string): string => `${puzzle.replaceAll(' ', '-')}-${name}`;

export const RECORDINGS: Recording[] = [
  ...LESSON_PUZZLES.flatMap((problem) =>
    LESSON_METHODS.map(({ name, label: _label, ...how }) => ({
      id: lessonId(problem, name),
      task: 'game24',
      problem,
      steps: LESSON_STEPS,
      ...how,
    })),
  ),
  ...['code', 'regex', 'word'].map((task) => ({ id: task, task, problem: 0, method: 'auto' })),
];
