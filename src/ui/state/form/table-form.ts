// The files of a problem about tables, as the form names them.
import type { GpuSupport } from '../../../models/gpu.ts';
import { findTask } from '../../../settings.ts';
import { type FieldValues, splitFields } from '../../../tasks/fields.ts';
import { fileLine, filesIn, type NamedFile } from '../../../tasks/tables.ts';
import { fieldsOf, withDraft } from './draft.ts';
import type { Form } from './form.ts';
import { listPurposes, withPurpose } from './purposes.ts';

export function withTablePurpose(form: Form, gpu: GpuSupport): Form {
  const purpose = listPurposes().find(({ examples }) =>
    [...examples.keys()].some((id) => findTask(id).tables),
  );
  return purpose ? withPurpose(form, purpose, gpu) : form;
}

/** The fields, less what is left of an example: its tables and expected rows have nothing to do with the user's. */
function ownFields(form: Form): FieldValues {
  const { examples, fields = [] } = findTask(form.task);
  const typed = fieldsOf(form);
  const example = examples
    .map((problem) => splitFields(fields, problem))
    .find(({ tables }) => tables === typed.tables?.trim());
  return Object.fromEntries(Object.entries(typed).filter(([name, text]) => text.trim() !== example?.[name]));
}

/** It takes the place of any other of its name. The form is as it was if it names this very file. */
export function withFile(form: Form, file: NamedFile): Form {
  const named = filesIn(fieldsOf(form).files ?? '');
  if (named.map(fileLine).includes(fileLine(file))) return form;
  const files = new Map([...named, file].map((each) => [each.name, fileLine(each)]));
  return withDraft(form, { problem: { ...ownFields(form), files: [...files.values()].join('\n') } });
}

export function withoutFile(form: Form, line: string): Form {
  const typed = fieldsOf(form);
  const lines = filesIn(typed.files ?? '').map(fileLine);
  return withDraft(form, {
    problem: { ...typed, files: lines.filter((other) => other !== line).join('\n') },
  });
}

/** Whether the expected rows were left in the form by an example, or by this earlier problem, with another question. */
export function expectsOtherRows(form: Form, earlier = ''): boolean {
  const { examples, fields = [] } = findTask(form.task);
  const { question = '', expected = '' } = fieldsOf(form);
  const sources = [earlier, ...examples]
    .map((problem) => splitFields(fields, problem))
    .filter((source) => source.expected !== '' && source.expected === expected.trim());
  return sources.length > 0 && sources.every((source) => source.question !== question.trim());
}
