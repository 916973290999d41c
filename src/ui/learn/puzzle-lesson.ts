import { Task } from '@lit/task';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { LESSON_METHODS, LESSON_PUZZLES, LESSON_STEPS, lessonId } from '../recordings/catalog.ts';
import { loadRecording } from '../recordings/load.ts';
import { loadFault, replayedExample } from '../recordings/shown-run.ts';
import { hrefOf } from '../route.ts';
import { BaseElement } from '../base-element.ts';
import type { RunView } from '../state/run-view.ts';
import { type TableRow, tableBody, tableStyles } from '../tables.ts';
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
export class PuzzleLesson extends BaseElement {
  static override styles = [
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
    const method = LESSON_METHODS.find(({ name }) => name === this.shown) ?? LESSON_METHODS[0];
    const at = LESSON_METHODS.indexOf(method);
    const view = views[at];
    return html`<div class="stack">
      <section class="panel stack lesson" aria-label="Lesson">
        <h2>Make 24 from ${puzzle}</h2>
        <p>
          The same small model tries five methods, each with up to ${LESSON_STEPS} steps.
          ${puzzle === SOLVABLE ? WITH_ANSWER : WITHOUT_ANSWER}
        </p>
        ${view ? this.renderTable(views, at) : nothing}
        <p><strong>${method.label}.</strong> ${RECORDING_LESSONS[method.name]}</p>
      </section>
      ${loadFault(recordings.error, () => recordings.run())} ${view ? replayedExample(view) : nothing}
    </div>`;
  }

  private renderTable(views: RunView[], shown: number): TemplateResult {
    const rows = views.map(({ head: { status, spent }, log }, at): TableRow => {
      const { name = '', label = '' } = LESSON_METHODS[at] ?? {};
      const href = hrefOf('learn', { puzzle: this.puzzle, recording: name });
      const rejected = log.nodes.filter((node) => node.rejected !== undefined).length;
      return [
        html`<a href=${href} aria-current=${at === shown ? 'true' : nothing}>${label}</a>`,
        html`<span class="badge ${status}">${STATUS_WORDS[status]}</span>`,
        ...[spent.steps, rejected, spent.generatedTokens].map(wholeNumber),
      ];
    });
    const columns = ['Recording', 'Result', 'Steps', 'Rejected', 'Generated tokens'];
    return html`<div class="scroll">
      <table>
        ${tableBody(columns, rows)}
      </table>
    </div>`;
  }
}
