// The parts of a result that show text of any length: the problem, the answer and what is known of it.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Ending } from '../../search/events.ts';
import '../copy-button.ts';
import { lines } from '../notices.ts';
import type { ReferenceGrade, RunView } from '../state/run-view.ts';
import { viewOfTask } from '../task-views.ts';
import { shortened } from '../words.ts';
import { attemptToShow } from './ending.ts';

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
  .copyable {
    position: relative;
  }
  .copyable bw-copy-button {
    position: absolute;
    top: 6px;
    right: 6px;
  }
  /* Keeps the first line clear of the button. */
  .copyable pre::before {
    content: '';
    float: right;
    width: 60px;
    height: 1.5em;
  }
  .problem {
    color: var(--muted);
  }
  .problem,
  .fault {
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }
  meter {
    width: 120px;
  }
`;

export const fitsHeadline = (answer: string, task: string): boolean =>
  !viewOfTask(task).answer && answer.length <= HEADLINE_LENGTH && !answer.includes('\n');

/** It may scroll, so the keyboard must be able to reach it. */
const block = (text: string, label: string, classes = ''): TemplateResult =>
  html`<pre class=${classes} role="group" aria-label=${label} tabindex="0">${text}</pre>`;

/** Even an answer in prose is shown as code if it has the indentation of code. */
export function answerBlock(answer: string, task: string, label: string): TemplateResult {
  return block(
    answer,
    label,
    viewOfTask(task).answer === 'prose' && !/^[ \t]+\S/m.test(answer) ? 'answer prose' : 'answer',
  );
}

export function problemLine(problem: string): TemplateResult {
  if (problem.length <= PROBLEM_LENGTH && !problem.includes('\n'))
    return html`<p class="problem">Problem: ${problem}</p>`;
  return html`<details>
    <summary class="problem">Problem: ${shortened(problem.split('\n', 1)[0] ?? '', PROBLEM_LENGTH)}</summary>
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
  const { title, node, fault } = attempt;
  const text = node.answer ?? node.text;
  return html`<h3>${title}</h3>
    <div class="copyable">
      ${node.answer === undefined ? nothing : html`<bw-copy-button .text=${text}></bw-copy-button>`}
      ${answerBlock(text || '(nothing)', view.head.settings.task, title)}
    </div>
    ${fault ? html`<p class="fault">${lines(fault)}</p>` : nothing}`;
}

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
