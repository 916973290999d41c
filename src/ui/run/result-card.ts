import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { BUDGET_UNITS } from '../../search/budget.ts';
import '../copy-button.ts';
import { errorNotice } from '../notices.ts';
import { sharedStyles } from '../shared-styles.ts';
import { standInBadges } from '../stand-in-badges.ts';
import type { RunView } from '../state/run-view.ts';
import { ViewElement } from '../view-element.ts';
import { methodName, modelNames, moment, STATUS_WORDS, UNIT_WORDS, wholeNumber } from '../words.ts';
import {
  answerBlock,
  answerStyles,
  failedAttempt,
  fitsHeadline,
  problemLine,
  supportLine,
} from './answer-views.ts';
import { explanation } from './outcome.ts';

/** The answer, how far it can be trusted, what it cost, and the run's controls. */
@customElement('bw-result-card')
export class ResultCard extends ViewElement {
  static override styles = [
    sharedStyles,
    answerStyles,
    css`
      .stack {
        gap: 8px;
      }
      .top {
        justify-content: space-between;
        min-height: 36px;
      }
      .headline {
        font: 600 1.45rem var(--mono);
        overflow-wrap: anywhere;
      }
      dl {
        display: flex;
        flex-wrap: wrap;
        gap: 4px 24px;
        padding-top: 8px;
        border-top: 1px solid var(--line);
      }
      dd {
        font-weight: 600;
        font-variant-numeric: tabular-nums;
      }
    `,
  ];

  /** What a passed check has shown. The card itself loads no task. */
  @property() claim?: string;
  @property({ attribute: false }) controls?: TemplateResult;
  @property({ attribute: false }) remarks?: TemplateResult;

  override render(): TemplateResult {
    const { view } = this;
    const { status, answer, settings, error, notes, support } = view.head;
    const headline = answer !== undefined && fitsHeadline(answer, settings.task) ? answer : undefined;
    return html`
      <section class="panel stack" aria-label="Result">
        <div class="row top">
          <div class="row" role="status">
            <span class="badge ${status}">${STATUS_WORDS[status]}</span>
            ${headline === undefined ? nothing : html`<span class="headline lines">${headline}</span>`}
            ${standInBadges(settings)}
            ${view.recorded ? html`<span class="badge stand-in">Recorded</span>` : nothing}
          </div>
          <div class="row">
            ${answer === undefined ? nothing : html`<bw-copy-button .text=${answer}></bw-copy-button>`}
            ${this.controls}
          </div>
        </div>
        ${answer === undefined || headline !== undefined ? nothing : answerBlock(answer, settings.task, 'Answer')}
        ${problemLine(settings.problem)} ${support ? supportLine(support) : nothing}
        ${error === undefined ? html`<p>${explanation(view, this.claim)}</p>` : errorNotice(error)}
        ${failedAttempt(view)} ${this.remarks}
        <p class="muted">
          ${methodName(settings)} · ${modelNames(settings)} · seed ${settings.seed}
          ${settings.promptEdits ? '· edited prompts' : nothing}
          ${view.savedAt === undefined ? nothing : html`· <strong>Saved run</strong> from ${moment(view.savedAt)}`}
        </p>
        ${notes.map((note) => html`<p class="notice">${note}</p>`)} ${this.renderCost(view)}
      </section>
    `;
  }

  private renderCost({ head: { spent, status }, log: { budget } }: RunView): TemplateResult {
    const used = { ...spent, tokens: spent.generatedTokens + spent.promptTokens };
    const limited = BUDGET_UNITS.flatMap((unit) =>
      budget[unit] === undefined ? [] : [{ unit, limit: budget[unit] }],
    );
    const figures = {
      Budget: limited
        .map(({ unit, limit }) => `${wholeNumber(used[unit])} of ${wholeNumber(limit)} ${UNIT_WORDS[unit]}`)
        .join(', '),
      ...(budget.steps === undefined && { Steps: wholeNumber(spent.steps) }),
      ...(spent.calls > 0 && {
        'Model calls': wholeNumber(spent.calls),
        'Generated tokens': wholeNumber(spent.generatedTokens),
        'Prompt tokens': wholeNumber(spent.promptTokens),
        'Of those, computed': wholeNumber(spent.computedPromptTokens),
      }),
      Seconds: spent.seconds.toFixed(1),
    };
    const share = Math.max(...limited.map(({ unit, limit }) => (limit > 0 ? used[unit] / limit : 1)));
    return html`
      ${status === 'running' || status === 'paused' ? html`<progress aria-label="Budget spent" value=${share}></progress>` : nothing}
      <dl>
        ${Object.entries(figures).map(
          ([name, figure]) =>
            html`<div>
              <dt class="muted">${name}</dt>
              <dd>${figure}</dd>
            </div>`,
        )}
      </dl>
    `;
  }
}
