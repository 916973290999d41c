// The parts of a result that its compact and its full card share.
import { css, html, type TemplateResult } from 'lit';
import type { Ending } from '../../search/events.ts';
import { viewOfTask } from '../task-views.ts';

const HEADLINE_LENGTH = 48;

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
  meter {
    width: 120px;
  }
`;

export const fitsHeadline = (answer: string, task: string): boolean =>
  !viewOfTask(task).answer && answer.length <= HEADLINE_LENGTH && !answer.includes('\n');

/** It may scroll, so the keyboard must be able to reach it. */
export const block = (text: string, label: string, classes = ''): TemplateResult =>
  html`<pre class=${classes} role="group" aria-label=${label} tabindex="0">${text}</pre>`;

/** Even an answer in prose is shown as code if it has the indentation of code. */
export function answerBlock(answer: string, task: string, label: string): TemplateResult {
  return block(
    answer,
    label,
    viewOfTask(task).answer === 'prose' && !/^[ \t]+\S/m.test(answer) ? 'answer prose' : 'answer',
  );
}

export function supportLine({ votes, of }: NonNullable<Ending['support']>, task: string): TemplateResult {
  const [voters, gave] = viewOfTask(task).support ?? ['chains', 'gave this answer'];
  return html`<p class="row">
    <meter aria-hidden="true" max=${of} value=${votes}></meter>
    <span><strong>${votes} of ${of} ${voters}</strong> ${gave}.</span>
  </p>`;
}
