import { InputError } from '../../errors.ts';
import { checkName, type SavedItems } from '../../saved-items.ts';
import { findTask } from '../../settings.ts';
import { promptEdits, resolveTemplates } from '../../tasks/prompts.ts';
import { editsFrom, typedFrom, type TypedPrompts } from './form/typed-prompts.ts';
import { TrackedItems } from './tracked-items.ts';

/** One task's saved prompt edits, by name. */
export function savedVariants(taskId: string): SavedItems<TypedPrompts> {
  const task = findTask(taskId);
  return new TrackedItems(`branchwork:variant:${taskId}:`, {
    read: (text) => typedFrom(promptEdits.parse(JSON.parse(text))),
    write(typed) {
      const edits = editsFrom(task, typed);
      // Refuses a variant that no run could use.
      resolveTemplates(task.prompts, edits);
      return JSON.stringify(edits);
    },
  });
}

export function saveVariant(saved: SavedItems<TypedPrompts>, name: string, typed: TypedPrompts): void {
  if (Object.keys(typed).length === 0) throw new InputError('Change a prompt first.');
  saved.put(checkName(name), typed);
}
