import { extensions } from '../extensions.ts';
import { byId } from '../search/options.ts';
import { arithmetic } from './arithmetic/task.ts';
import { code } from './code/task.ts';
import { game24 } from './game24/task.ts';
import { open } from './open/task.ts';
import { python } from './python/task.ts';
import { regex } from './regex/task.ts';
import { sql } from './sql/task.ts';
import type { Task } from './task.ts';
import { word } from './word/task.ts';

/** The page lists them in this order. */
export const TASKS = byId<Task>([
  game24,
  arithmetic,
  code,
  python,
  sql,
  regex,
  word,
  open,
  ...extensions.tasks,
]);

/** What the page opens on. */
export const FIRST_TASK: Task = game24;
/** What it opened on in the first release, whose links may name no task. */
export const FORMER_FIRST_TASK: Task = arithmetic;
/** A custom task is a saved set-up of this one. */
export const CUSTOMISABLE_TASK: Task = open;
