import { Task } from '@lit/task';
import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { LESSON_METHODS, LESSON_PUZZLES, LESSON_STEPS, lessonId } from '../recordings/catalog.ts';
import { loadRecording } from '../recordings/load.ts';
import { exampleCard, loadFault } from '../recordings/shown-run.ts';
import { hrefOf } from '../route.ts';
import { sharedStyles, tableStyles } from '../shared-styles.ts';
import type { RunView } from '../state/run-view.ts';
import '../tree/run-explorer.ts';
import { STATUS_WORDS, wholeNumber } from '../words.ts';
import { lessonStyles } from './lesson-styles.ts';
import { RECORDING_LESSONS } from './lessons.ts';

const [SOLVABLE] = LESSON_PUZZLES;
const WITH_ANSWER =
  'This puzzle has an answer. One run of each method is an illustration, not a measurement.';
const WITHOUT_ANSWER =
  'This puzzle has no answer. A model may state one all the same, and only the check keeps it from being returned. No search can prove that there is none: it can only run out.';

/** Five methods on one puzzle, each as a real model did it. */
@customElement('bw-puzzle-lesson')
export class PuzzleLesson extends LitElement {
  static override styles = [
    sharedStyles,
    tableStyles,
    lessonStyles,
    css`
      th {
        font-weight: 500;
      }
      th[scope='col'] {
        border: none;
        color: var(--muted);
      }
      th:first-child {
        padding-left: 10px;
      }
      tr:has([aria-current]) {
        background: var(--accent-soft);
      }
      [aria-current] {
        color: inherit;
        font-weight: 700;
        text-decoration: none;
      }
    `,
  ];

  @property() puzzle: string = SOLVABLE;
  /** One of the lesson's methods, by name. */
  @property() shown = '';

  private readonly recordings = new Task(this, {
    args: () => [this.puzzle] as const,
    task: ([puzzle]) => Promise.all(LESSON_METHODS.map(({ name }) => loadRecording(lessonId(puzzle, name)))),
  });

  override render(): TemplateResult {
    const { puzzle, recordings } = this;
    const views = recordings.value ?? [];
    const at = Math.max(
      0,
      LESSON_METHODS.findIndex(({ name }) => name === this.shown),
    );
    const [view, { name = '', label = '' } = {}] = [views[at], LESSON_METHODS[at]];
    return html`<div class="stack">
      <section class="panel stack lesson" aria-label="Lesson">
        <h2>Make 24 from ${puzzle}</h2>
        <p>
          The same small model tries five methods, each with up to ${LESSON_STEPS} steps.
          ${puzzle === SOLVABLE ? WITH_ANSWER : WITHOUT_ANSWER}
        </p>
        ${view ? this.renderTable(views, at) : nothing}
        <p><strong>${label}.</strong> ${RECORDING_LESSONS[name]}</p>
      </section>
      ${loadFault(recordings.error, () => recordings.run())}
      ${view ? html`${exampleCard(view)} <bw-run-explorer autoplay .view=${view}></bw-run-explorer>` : nothing}
    </div>`;
  }

  private renderTable(views: RunView[], shown: number): TemplateResult {
    const rows = views.map(({ head: { status, spent }, log }, at) => {
      const { name = '', label = '' } = LESSON_METHODS[at] ?? {};
      const href = hrefOf('learn', { puzzle: this.puzzle, recording: name });
      const rejected = log.nodes.filter((node) => node.rejected !== undefined).length;
      return html`<tr>
        <th scope="row"><a href=${href} aria-current=${at === shown ? 'true' : nothing}>${label}</a></th>
        <td><span class="badge ${status}">${STATUS_WORDS[status]}</span></td>
        ${[spent.steps, rejected, spent.generatedTokens].map((figure) => html`<td>${wholeNumber(figure)}</td>`)}
      </tr>`;
    });
    const heads = ['Recording', 'Result', 'Steps', 'Rejected', 'Generated tokens'];
    return html`<div class="scroll">
      <table>
        <tr>
          ${heads.map((head) => html`<th scope="col">${head}</th>`)}
        </tr>
        ${rows}
      </table>
    </div>`;
  }
}
