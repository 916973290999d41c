import type { Task } from '../../tasks/task.ts';
import { CODE_LAYOUT } from './code.ts';
import { fieldsLayout } from './fields.ts';
import type { Layout } from './layout.ts';
import { ARITHMETIC_LAYOUT, GAME24_LAYOUT } from './numbers.ts';
import { OPEN_LAYOUT, WORD_LAYOUT } from './questions.ts';
import { REGEX_LAYOUT } from './regex.ts';

const LAYOUTS = new Map([
  ['game24', GAME24_LAYOUT],
  ['arithmetic', ARITHMETIC_LAYOUT],
  ['word', WORD_LAYOUT],
  ['code', CODE_LAYOUT],
  ['regex', REGEX_LAYOUT],
  ['open', OPEN_LAYOUT],
]);

/** A task needs a layout of its own only where its fields do not say enough. */
export const layoutFor = ({ id, fields }: Task): Layout => LAYOUTS.get(id) ?? fieldsLayout(fields);
