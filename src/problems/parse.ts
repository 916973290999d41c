import { InputError, quote } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { type Options, resolveOptions } from '../search/options.ts';
import { findTask, problemText, type SearchRequest } from '../settings.ts';
import { fieldsLayout } from '../tasks/fields-layout.ts';
import type { ProblemItem, Task } from '../tasks/task.ts';
import { RowCells, Columns } from './columns.ts';
import { ID_NAMES, type Layout } from '../tasks/layout.ts';
import { readRows, type Shape } from './read-rows.ts';
import { at, checkRowCount, type Row } from './row.ts';

/** A file's problems, and what its reading left out. */
export interface ProblemFile {
  items: ProblemItem[];
  /** The column that the task grades by. Unset where its own rule grades. */
  referenceColumn?: string;
  /** The columns that mean nothing to the task. */
  ignored: string[];
  comments: number;
}

/** Turns one task's rows into problems that the task can read. */
class ProblemReader {
  private readonly layout: Layout;
  private readonly columns: Columns;

  constructor(
    private readonly task: Task,
    private readonly options: Options,
  ) {
    this.layout = task.layout ?? fieldsLayout(task.fields);
    this.columns = new Columns({ id: ID_NAMES, ...this.layout.columns }, this.layout.lists);
  }

  get shape(): Shape {
    const { columns, problemRoles } = this.layout;
    const roleOf = (name: string): string | undefined => this.columns.meaningOf(name)?.role;
    const referenceName = 'reference' in columns ? 'answer' : undefined;
    return {
      fields: this.task.fields ?? [],
      problemName: problemRoles[0],
      referenceName,
      needsHeader: problemRoles.length > 1,
      header: [
        ...(this.task.fields?.map(({ name }) => name) ?? problemRoles),
        ...(referenceName ? [referenceName] : []),
      ].join(','),
      isProblemColumn: (name) => problemRoles.includes(roleOf(name) ?? ''),
      isKnownColumn: (name) => roleOf(name) !== undefined,
      canRead: (text) => this.canRead(text),
    };
  }

  readAll(rows: readonly Row[]): Omit<ProblemFile, 'comments'> {
    const [roles, ignored] = [new Set<string>(), new Set<string>()];
    for (const { content } of rows) {
      for (const [name] of typeof content === 'string' ? [] : content) {
        const role = this.columns.meaningOf(name)?.role;
        if (role !== undefined) roles.add(role);
        else if (name.trim() !== '') ignored.add(name.trim());
      }
    }
    const hidden = Object.keys(this.layout.columns).find((role) => role.startsWith('hidden '));
    return {
      items: rows.map((row) => this.read(row, roles)),
      referenceColumn: this.shape.referenceName ?? hidden?.replace(' ', '_'),
      ignored: [...ignored],
    };
  }

  private read({ place, content, delimiter }: Row, rolesInFile: ReadonlySet<string>): ProblemItem {
    if (typeof content === 'string') return at(place, () => this.checked({ text: content.trim() }));
    const { problemRoles } = this.layout;
    const cells = new RowCells(this.columns, content, rolesInFile, delimiter);
    const names = content.map(([name]) => name.trim());
    const used = names.filter((name) => problemRoles.includes(this.columns.meaningOf(name)?.role ?? ''));
    const item = at(place, () => {
      if (used.length === 0) {
        const has =
          names
            .slice(0, 10)
            .map((name) => quote(name))
            .join(', ') || 'no fields';
        throw new InputError(
          `The field "${problemRoles[0]}" is missing. The row has ${has}: add it, or rename one.`,
        );
      }
      const [{ text, reference }, id] = [
        this.layout.read(cells, this.options),
        cells.text('id')?.replace(/^(\d+)[.,]0$/, '$1'),
      ];
      if (text === '') throw cells.fault(problemRoles[0], 'is empty. Fill it in, or remove the row.');
      return { text, ...(id !== undefined && { id }), ...(reference !== undefined && { reference }) };
    });
    return at(used.length === 1 ? `${place}, field ${quote(used[0] ?? '')}` : place, () =>
      this.checked(item),
    );
  }

  private checked(item: ProblemItem): ProblemItem {
    const { text, reference = '' } = item;
    if (reference.length > LIMITS.problemCharacters)
      throw new InputError('A reference may be at most 100 kB.');
    if (problemText(item).includes('\uFFFD') || reference.includes('\uFFFD')) {
      throw new InputError(
        'A character was lost (\uFFFD), so the file is not UTF-8. Save it as UTF-8, or as "CSV UTF-8".',
      );
    }
    this.task.createWorld(text, this.options);
    return item;
  }

  private canRead(text: string): boolean {
    try {
      this.task.createWorld(problemText(text), this.options);
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }
}

export function readProblemFile(
  task: string | Task,
  fileText: string,
  taskOptions: Partial<Options> = {},
): ProblemFile {
  const found = findTask(task);
  const reader = new ProblemReader(found, resolveOptions(found.options, taskOptions, found.id));
  const { rows, comments } = readRows(fileText, reader.shape);
  checkRowCount(rows.length);
  if (rows.length === 0) throw new InputError('The file holds no problems.');
  return { ...reader.readAll(rows), comments };
}

/** Reads CSV, JSON, JSONL or one problem a line. An `InputError` names the first row that cannot be read. */
export function parseProblems(
  task: string | Task,
  fileText: string,
  { taskOptions }: Pick<SearchRequest, 'taskOptions'> = {},
): ProblemItem[] {
  return readProblemFile(task, fileText, taskOptions).items;
}
