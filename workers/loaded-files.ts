import { InputError, quote } from '../src/errors.ts';
import { LIMITS } from '../src/limits.ts';
import { findTask } from '../src/settings.ts';
import type { LoadedFile, Tables } from '../src/tasks/tables.ts';
import type { Task } from '../src/tasks/task.ts';

export function tablesOf({ label, tables }: Task): Tables {
  if (!tables) throw new InputError(`The task ${label} has no tables.`);
  return tables;
}

/** The files that the page has handed over. They stay in the worker, and problems only name them. */
export class LoadedFiles {
  private readonly byName = new Map<string, LoadedFile>();

  async load(task: string, file: File): Promise<LoadedFile> {
    const others = [...this.byName.values()].filter(({ name }) => name !== file.name);
    if (others.reduce((sum, { size }) => sum + size, file.size) > LIMITS.dataBytes)
      throw new InputError(`${quote(file.name, 100)} does not fit. The files may be at most 50 MB in all.`);
    const content = new Uint8Array(await file.arrayBuffer());
    const loaded = await tablesOf(findTask(task)).readFile({ name: file.name, content });
    this.byName.set(loaded.name, loaded);
    return loaded;
  }

  unload(name: string): void {
    this.byName.delete(name);
  }

  /** The task with only the files that these texts name, since a problem that names none would take them all. */
  taskFor(id: string, texts: readonly string[]): Task {
    const task = findTask(id);
    const isNamed = ({ name }: LoadedFile): boolean => texts.some((text) => text.includes(name));
    return task.tables?.withFiles([...this.byName.values()].filter(isNamed)) ?? task;
  }
}
