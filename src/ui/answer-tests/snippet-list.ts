import { Task } from '@lit/task';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { messageOf } from '../../errors.ts';
import { gradingFor } from '../../settings.ts';
import type { Snippet } from '../../tasks/tryout.ts';
import { BaseElement } from '../base-element.ts';
import '../copy-button.ts';
import { errorNotice } from '../notices.ts';
import { block } from '../run/answer-views.ts';
import type { RunView } from '../state/run-view.ts';
import { tryoutOf } from '../state/tryouts.ts';

function snippetList(snippets: Snippet[]): TemplateResult {
  const written = snippets.filter((snippet) => 'code' in snippet);
  const lacking = snippets.filter((snippet) => 'unavailable' in snippet);
  return html`<section class="stack" aria-label="The answer as code">
    <div class="row" ?hidden=${written.length === 0}>
      ${written.map(({ language, code }) => html`<bw-copy-button label="Copy for ${language}" .text=${code}></bw-copy-button>`)}
    </div>
    ${lacking.map(({ language, unavailable }) => html`<p class="muted">It cannot be copied for ${language}. ${unavailable}</p>`)}
    <details ?hidden=${written.length === 0}>
      <summary>Show the code</summary>
      <div class="stack">
        ${written.map(({ language, code }) => [html`<h3>${language}</h3>`, block(code, `${language} code`)])}
      </div>
    </details>
  </section>`;
}

/** The answer as a function to copy, in each language on offer. */
@customElement('bw-snippet-list')
export class SnippetList extends BaseElement {
  static override styles = css`
    .stack {
      gap: 6px;
    }
  `;

  @property({ attribute: false }) view!: RunView;
  @property() answer = '';

  private readonly snippets = new Task(this, {
    args: () => [this.view, this.answer] as const,
    task: async ([view, answer]): Promise<Snippet[]> => {
      const { task, problem, taskOptions } = view.head.settings;
      const { options = {} } = gradingFor({ task, problem, taskOptions });
      return (await tryoutOf(view)?.snippets?.(problem, answer, { options })) ?? [];
    },
  });

  override render(): TemplateResult | typeof nothing | undefined {
    return this.snippets.render({ complete: snippetList, error: (error) => errorNotice(messageOf(error)) });
  }
}
