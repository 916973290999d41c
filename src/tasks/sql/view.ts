import type { TaskView } from '../view.ts';

export const view: TaskView = {
  answer: 'program',
  support: ['queries', 'gave this result'],
  language: () => import('@codemirror/lang-sql').then(({ SQLite }) => SQLite.extension),
};
