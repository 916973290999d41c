import { requestFor, resolveSettings } from '../../src/settings.ts';
import { lookUp } from '../../src/search/options.ts';
import { fillTemplate } from '../../src/tasks/prompts.ts';
import type { Tables } from '../../src/tasks/tables.ts';
import type { TableApi } from '../api/tables.ts';
import { type LoadedFiles, tablesOf } from '../loaded-files.ts';

export function tableHost(files: LoadedFiles): TableApi {
  const tablesFor = ({ task, problem }: { task: string; problem: string }): Tables =>
    tablesOf(files.taskFor(task, [problem]));
  return {
    async loadFile(task, file) {
      const { name, fingerprint, line, size } = await files.load(task, file);
      return { name, fingerprint, line, size };
    },
    unloadFile: (name) => files.unload(name),
    describe: (task, problem) => tablesFor({ task, problem }).describe(problem),
    query: (settings, query) => tablesFor(settings).query(settings.problem, query, settings.taskOptions),
    rivals: (run) => tablesFor(run.settings).rivals(run),

    prompt(settings) {
      const task = files.taskFor(settings.task, [settings.problem]);
      tablesOf(task).requireFiles(settings.problem);
      const { world, wording } = resolveSettings({ ...requestFor(settings), task }, settings);
      const template = lookUp(wording.templates, 'answer', 'prompt');
      const { prefix, question } = fillTemplate(template, world.statement ?? world.problem);
      return [...prefix, { role: 'user', content: question }];
    },
  };
}
