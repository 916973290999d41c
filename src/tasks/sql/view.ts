import type { TaskView } from '../view.ts';

export const view: TaskView = {
  answer: 'program',
  language: () => import('@codemirror/lang-sql').then(({ SQLite }) => SQLite.extension),
};
