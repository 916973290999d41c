// The layout of any task, from the fields that it declares.
import { type Field, joinFields, writeStrings } from './fields.ts';
import { type Cells, type ColumnNames, type Layout, PROBLEM_NAMES, REFERENCE_NAMES } from './layout.ts';

/** A field's own names come before any synonym. The first field also goes by the names of a whole problem. */
export function fieldColumns(fields: readonly Field[], synonyms: ColumnNames = {}): ColumnNames {
  return Object.fromEntries(
    fields.map(({ name, label, aliases = [] }, index) => [
      name,
      [[name, label, ...aliases], ...(synonyms[name] ?? []), ...(index === 0 ? PROBLEM_NAMES : [])],
    ]),
  );
}

/** A row with only the first field holds a whole problem, whose labels then stay labels. */
export function joinCells(fields: readonly Field[], cells: Cells): string {
  const values = fields.map(({ name, kind }): [string, string | undefined] => [
    name,
    kind === 'strings' ? writeStrings(cells.list(name)) : cells.text(name),
  ]);
  const isWhole = fields.slice(1).every(({ name }) => !cells.has(name));
  return isWhole ? (values[0]?.[1] ?? '') : joinFields(fields, Object.fromEntries(values));
}

const WHOLE: Field = { name: 'problem', label: 'Problem', help: '', kind: 'text' };

export function fieldsLayout([first = WHOLE, ...others]: readonly Field[] = []): Layout {
  const fields = [first, ...others];
  // A field that is itself called "reference" is part of the problem.
  const reference = fields.some(({ name }) => name === 'reference') ? 'expected answer' : 'reference';
  return {
    columns: { ...fieldColumns(fields), [reference]: [['reference'], ...REFERENCE_NAMES] },
    problemRoles: [first.name, ...others.map(({ name }) => name)],
    lists: fields.filter(({ kind }) => kind === 'strings').map(({ name }) => name),
    read: (cells) => ({ text: joinCells(fields, cells), reference: cells.text(reference) }),
  };
}
