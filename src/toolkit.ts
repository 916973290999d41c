// What a method or a task of one's own is written with. It imports no registry, so extensions.ts may use it.
export { bestAnswer, grade } from './search/answers.ts';
import type { Method } from './search/method.ts';
import type { Task } from './tasks/task.ts';

export { InputError } from './errors.ts';
export { attempt, type Attempt, drawWork, finishWork, refineWork } from './methods/shared/attempts.ts';
export { WRITING_OPTIONS } from './methods/shared/options.ts';
export type { Sandbox } from './sandbox/sandbox.ts';
export type { Decision } from './search/decisions.ts';
export type { Check, Work } from './search/events.ts';
export { defineMethod, type Method, type Search, type SearchContext, type Source } from './search/method.ts';
export { request, type Script, scripted, together } from './search/script.ts';
export type { PromptEdits, Template } from './tasks/prompts.ts';
export { type Field, joinFields, splitFields } from './tasks/fields.ts';
export type { Grade, Grading, Problem, ProblemItem, Task } from './tasks/task.ts';
export type { World } from './search/world.ts';
export { wholeAnswerTask } from './tasks/whole-answer.ts';

export interface Extensions {
  methods: Method[];
  tasks: Task[];
}
