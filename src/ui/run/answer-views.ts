// The parts of a result that show text of any length: the problem, the answer and what is known of it.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Ending } from '../../search/events.ts';
import { lines } from '../notices.ts';
import type { Agreement } from '../state/problem-sets.ts';
import type { RunView } from '../state/run-view.ts';
import { shortened } from '../words.ts';
import { attemptToShow } from './outcome.ts';

const HEADLINE_LENGTH = 48;
const PROBLEM_LENGTH = 240;

export const answerStyles = css`
  pre {
    max-height: 28rem;
    overflow: auto;
  }
  pre.answer {
    font-size: 0.875rem;
  }
  pre.prose {
    font: inherit;
  }
  details pre {
    margin-top: 6px;
  }
  .problem {
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }
  meter {
    width: 120px;
  }
`;

export const fitsHeadline = (answer: string, task: string): boolean =>
  task !== 'code' && task !== 'open' && answer.length <= HEADLINE_LENGTH && !answer.includes('\n');

/** It may scroll, so the keyboard must be able to reach it. */
const block = (text: string, label: string, classes = ''): TemplateResult =>
  html`<pre class=${classes} role="group" aria-label=${label} tabindex="0">${text}</pre>`;

/** An open question's answer is prose, unless it has the indentation of code. */
export function answerBlock(answer: string, task: string, label: string): TemplateResult {
  return block(answer, label, task === 'open' && !/^[ \t]+\S/m.test(answer) ? 'answer prose' : 'answer');
}

export function problemLine(problem: string): TemplateResult {
  if (problem.length <= PROBLEM_LENGTH && !problem.includes('\n'))
    return html`<p class="problem">${problem}</p>`;
  return html`<details>
    <summary class="problem">${shortened(problem.split('\n', 1)[0] ?? '', PROBLEM_LENGTH)}</summary>
    ${block(problem, 'The whole problem')}
  </details>`;
}

export function supportLine({ votes, of }: NonNullable<Ending['support']>): TemplateResult {
  return html`<p class="row">
    <meter aria-hidden="true" max=${of} value=${votes}></meter>
    <span><strong>${votes} of ${of} chains</strong> gave this answer.</span>
  </p>`;
}

export function failedAttempt(view: RunView): TemplateResult | typeof nothing {
  const attempt = attemptToShow(view);
  if (!attempt) return nothing;
  return html`<h3>${attempt.title}</h3>
    ${answerBlock(attempt.text || '(nothing)', view.head.settings.task, attempt.title)}
    <p class="problem">${lines(attempt.fault)}</p>`;
}

export function agreementNotice(agreement?: Agreement): TemplateResult | typeof nothing {
  if (!agreement) return nothing;
  const source = `the reference in ${agreement.file}`;
  if ('fault' in agreement || agreement.grade.ungraded) {
    const why = 'fault' in agreement ? agreement.fault : agreement.grade.reason;
    return html`<p class="notice">${lines(`It could not be graded by ${source}. ${why ?? ''}`)}</p>`;
  }
  const { correct, reason = '' } = agreement.grade;
  return correct
    ? html`<p class="notice good">✓ It agrees with ${source}, which the search did not see.</p>`
    : html`<p class="notice error">${lines(`✗ It does not agree with ${source}. ${reason}`)}</p>`;
}
