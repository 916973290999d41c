import type { TaskView } from '../view.ts';

export const view: TaskView = { answer: 'program' };
