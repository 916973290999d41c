import { extensions } from '../extensions.ts';
import { byId } from '../search/options.ts';
import { arithmetic } from './arithmetic/task.ts';
import { code } from './code/task.ts';
import { game24 } from './game24/task.ts';
import { open } from './open/task.ts';
import { regex } from './regex/task.ts';
import type { Task } from './task.ts';
import { word } from './word/task.ts';

export const TASKS = byId<Task>([game24, arithmetic, code, regex, word, open, ...extensions.tasks]);
