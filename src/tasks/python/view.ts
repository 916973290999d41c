import type { TaskView } from '../view.ts';

export const view: TaskView = {
  answer: 'program',
  language: async () => (await import('@codemirror/lang-python')).python(),
};
