import { Task } from '@lit/task';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { METHODS } from '../../methods/registry.ts';
import type { Paper, Source } from '../../search/method.ts';
import { loadFault, replayedExample } from '../recordings/shown-run.ts';
import { BaseElement } from '../base-element.ts';
import { methodLabel } from '../words.ts';
import { lessonStyles } from './lesson-styles.ts';
import { METHOD_LESSONS } from './lessons.ts';
import { FIRST_SEED, liveExample } from './live-example.ts';

const citation = ({ authors, year, title, arxiv }: Paper): TemplateResult =>
  html`${authors} (${year}),
    <a href="https://arxiv.org/abs/${arxiv}" target="_blank" rel="noreferrer">${title}</a>.`;

const sourceLine = ({ paper, note }: Source): TemplateResult =>
  html`<p><strong>Source.</strong> ${paper && citation(paper)} ${note}</p>`;

/** One method in a few sentences, and a search by it that is run on the spot. */
@customElement('bw-method-lesson')
export class MethodLesson extends BaseElement {
  static override styles = lessonStyles;

  @property() method = '';
  @state() private seed = FIRST_SEED;

  private readonly example = new Task(this, {
    args: () => [this.method, this.seed] as const,
    task: ([method, seed]) => liveExample(method, seed),
  });

  override render(): TemplateResult {
    const { method, example } = this;
    const lesson = METHOD_LESSONS[method];
    const { summary, source } = METHODS[method] ?? {};
    const view = example.value?.head.settings.method === method ? example.value : undefined;
    return html`<div class="stack">
      <section class="panel stack lesson" aria-label="Lesson">
        <h2>${methodLabel(method)}</h2>
        <p>${lesson?.text ?? summary}</p>
        ${source ? sourceLine(source) : nothing}
        ${lesson ? html`<p><strong>In the example.</strong> ${lesson.watch}</p>` : nothing}
        <div class="row">
          <button @click=${() => this.seed++}>Run it again</button>
          <span class="muted"
            >It runs here and now, on a simulated model. One run does not show which method is best.</span
          >
        </div>
      </section>
      ${loadFault(example.error, () => example.run())}
      ${view ? replayedExample(view, view.head.settings.problem) : nothing}
    </div>`;
  }
}
