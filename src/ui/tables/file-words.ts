// What the form and the result both say about files.
import { html, nothing } from 'lit';
import type { NamedFile } from '../../tasks/tables.ts';
import { smallButton } from '../buttons.ts';
import { errorNotice } from '../notices.ts';
import type { TableFiles } from '../state/table-files.ts';

/** It follows the file's name. */
export const whyMissing = ({ name }: NamedFile, tables: TableFiles): string =>
  tables.find({ name })
    ? 'is needed as it was. The loaded file of that name has other content.'
    : 'is needed. Files are not saved, so pick or drop it again.';

export function loadingNotices(tables: TableFiles): unknown[] {
  const { reading, faults } = tables;
  return [
    reading === undefined ? nothing : html`<p class="muted" role="status">Reading ${reading}…</p>`,
    faults.map(errorNotice),
    faults.length > 0 ? html`<p>${smallButton('Dismiss', () => (tables.faults = []))}</p>` : nothing,
  ];
}
