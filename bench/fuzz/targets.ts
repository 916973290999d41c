import { problemFiles } from './file-target.ts';
import { links } from './link-target.ts';
import { runs } from './run-target.ts';
import type { Targets } from './target.ts';
import { answers, problems, steps, taskFiles } from './task-targets.ts';

export const TARGETS: Targets = {
  ...{ steps, answers, problems, runs, links },
  'problem-files': problemFiles,
  'task-files': taskFiles,
};
