import { dequal } from 'dequal/lite';
import type { RunSettings } from '../../runs/run.ts';
import type { Log } from '../../search/log.ts';
import { wordingOf } from '../../settings.ts';
import { fillTemplate, fingerprintOf, resolveTemplates, type Templates } from '../../tasks/prompts.ts';
import { TASKS } from '../../tasks/registry.ts';
import { ifReadable } from '../state/form/if-readable.ts';

/** The run's prompts, unless its task is unknown here, or has been given others since. */
function templatesOf({
  task,
  taskOptions,
  problem,
  promptEdits,
  prompts,
  options,
}: RunSettings): Templates | undefined {
  const known = Object.hasOwn(TASKS, task) ? TASKS[task] : undefined;
  if (!known) return undefined;
  const own = wordingOf(known, taskOptions, problem);
  const wording = { instructions: own.instructions, templates: resolveTemplates(own.prompts, promptEdits) };
  return fingerprintOf(wording, options) === prompts ? wording.templates : undefined;
}

/** Whether a model was sent any prompt that the user edited. Where the log cannot tell, it may have been. */
export function wereEditsSent(settings: RunSettings, { prefixes }: Log): boolean {
  const { promptEdits } = settings;
  if (!promptEdits || prefixes.length === 0) return false;
  const templates = ifReadable(() => templatesOf(settings));
  if (!templates) return true;
  return Object.entries(templates).some(([name, template]) => {
    const { prefix } = fillTemplate(template, '');
    return (
      Object.hasOwn(promptEdits, name) &&
      prefixes.some((sent) => dequal(sent.slice(0, prefix.length), prefix))
    );
  });
}
