import { html, nothing, type TemplateResult } from 'lit';
import { lines } from '../notices.ts';
import type { ReferenceGrade } from '../state/run-view.ts';

export function referenceNotice(graded?: ReferenceGrade): TemplateResult | typeof nothing {
  if (!graded) return nothing;
  const source = `the reference in ${graded.file}`;
  if ('fault' in graded || graded.grade.ungraded) {
    const why = 'fault' in graded ? graded.fault : graded.grade.reason;
    return html`<p class="notice">${lines(`It could not be graded by ${source}. ${why ?? ''}`)}</p>`;
  }
  const { correct, reason = '' } = graded.grade;
  return correct
    ? html`<p class="notice good">✓ It agrees with ${source}, which the search did not see.</p>`
    : html`<p class="notice error">${lines(`✗ It does not agree with ${source}. ${reason}`)}</p>`;
}
