import { html, type TemplateResult } from 'lit';
import type { Trial } from '../../compare/trial.ts';
import { STATUS_WORDS } from '../words.ts';

export const isMiss = (trial?: Trial): boolean =>
  !trial?.solved && !(trial?.ungraded && trial.answer !== undefined);

/** How a run was counted. */
export function gradeBadge({ answer, status, solved, ungraded }: Trial): TemplateResult {
  if (answer === undefined) return html`<span class="badge">– ${STATUS_WORDS[status]}</span>`;
  const wrong = status === 'verified' ? '✗ Verified, but wrong' : '✗ Wrong';
  const [look, words] = ungraded ? ['', '? Ungraded'] : solved ? ['verified', '✓ Right'] : ['failed', wrong];
  return html`<span class="badge ${look}">${words}</span>`;
}
