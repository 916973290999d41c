import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { runBadges } from '../badges.ts';
import '../copy-button.ts';
import { errorNotice } from '../notices.ts';
import { ViewElement } from '../view-element.ts';
import { methodName, dateAndTime, STATUS_WORDS } from '../words.ts';
import {
  answerBlock,
  answerStyles,
  failedAttempt,
  fitsHeadline,
  problemLine,
  supportLine,
} from './answer-views.ts';
import { briefCost, costFold, costStyles } from './cost.ts';
import { attemptToShow, bestNode, earlierAttempts, explanation, whoSearched } from './ending.ts';
import { bestSoFar, budgetBar, progressStyles, streamedText } from './progress.ts';
import { stepList, stepStyles } from './steps.ts';

/** The answer, how far it can be trusted, how it was reached and what it cost. It loads no task and no store. */
@customElement('bw-result-card')
export class ResultCard extends ViewElement {
  static override styles = [
    answerStyles,
    stepStyles,
    progressStyles,
    costStyles,
    css`
      section.stack {
        gap: 10px;
      }
      .top {
        min-height: 36px;
      }
      .answer-row {
        display: grid;
        grid-template-columns: minmax(0, max-content) auto;
        justify-content: start;
        align-items: center;
        gap: 12px;
      }
      .headline {
        font: 600 clamp(1.25rem, 4.5vw, 1.75rem) / 1.25 var(--mono);
      }
      .name {
        overflow-wrap: anywhere;
      }
      /* Pausing changes these labels, and must move nothing. */
      .badge:is(.running, .paused) {
        min-width: 7.2em;
        text-align: center;
      }
      button.steady {
        min-width: 5.8em;
      }
      footer.row {
        align-items: end;
        padding-top: 10px;
        border-top: 1px solid var(--line);
      }
      .facts {
        flex: 1 1 18rem;
        gap: 4px;
        min-width: 0;
      }
      .facts-line {
        gap: 0 16px;
      }
      :host([compact]) section {
        gap: 4px;
        min-height: 120px;
        height: 100%;
        padding: 10px 14px;
      }
      :host([compact]) .top {
        min-height: 28px;
      }
      :host([compact]) .headline {
        font-size: 1.1rem;
      }
      .gist {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: center;
        min-height: 34px;
        font-size: 0.875rem;
      }
    `,
  ];

  /** For a card above a tree or beside another: no steps, and a long answer is folded. */
  @property({ type: Boolean, reflect: true }) compact = false;
  /** What a passed check has shown. */
  @property() claim?: string;
  /** The replies that are being written. Unset where no model writes any. */
  @property({ attribute: false }) writing?: readonly string[];
  @property({ attribute: false }) controls?: TemplateResult;
  @property({ attribute: false }) remarks?: TemplateResult;
  /** Lesser controls, for the foot of a full card. */
  @property({ attribute: false }) actions?: TemplateResult;

  override focus(options?: FocusOptions): void {
    this.focusOn('section', options);
  }

  override render(): TemplateResult {
    const { view } = this;
    const { status, name } = view.head;
    const headline = this.compact ? this.headline : undefined;
    return html`
      <section class="panel stack" aria-label="Result" tabindex="-1">
        <div class="row between top">
          <div class="row" role="status">
            <span class="badge ${status}">${STATUS_WORDS[status]}</span>
            ${headline === undefined ? nothing : html`<span class="headline lines">${headline}</span>`}
            ${runBadges(view)} ${name ? html`<strong class="name">${name}</strong>` : nothing}
          </div>
          <div class="row">${this.compact ? this.renderCopy() : nothing} ${this.controls}</div>
        </div>
        ${this.compact ? this.renderCompact() : this.renderFull()}
      </section>
    `;
  }

  private get headline(): string | undefined {
    const { answer, settings } = this.view.head;
    return answer !== undefined && fitsHeadline(answer, settings.task) ? answer : undefined;
  }

  private renderFull(): TemplateResult {
    const { view } = this;
    const { settings } = view.head;
    const earlier = earlierAttempts(view);
    return html`
      ${view.isLive ? [budgetBar(view), this.renderLeader(), streamedText(view, this.writing)] : this.renderEnding()}
      ${earlier && !view.isLive ? html`<p class="notice plain">${earlier}</p>` : nothing} ${this.remarks}
      ${this.renderNotes()}
      <footer class="row">
        <div class="stack facts">
          ${problemLine(settings.problem)}
          <p class="muted">
            ${methodName(settings)} · ${whoSearched(view)} · seed ${settings.seed}
            ${settings.promptEdits ? '· edited prompts' : nothing}
            ${view.savedAt === undefined ? nothing : html`· <strong>Saved run</strong> from ${dateAndTime(view.savedAt)}`}
          </p>
          ${costFold(view)}
        </div>
        ${this.actions}
      </footer>
    `;
  }

  private renderLeader(): TemplateResult {
    const { earlyAnswer } = this.view;
    if (earlyAnswer === undefined) return bestSoFar(this.view);
    return html`${this.renderAnswer(earlyAnswer)}
      <p role="status">It passed your tests. The search is looking for other answers to compare it with.</p>`;
  }

  private renderEnding(): TemplateResult {
    const { view } = this;
    const { answer, support } = view.head;
    const attempt = attemptToShow(view);
    return html`
      ${answer === undefined ? nothing : this.renderAnswer(answer)} ${this.renderStatus()}
      ${support && answer !== undefined ? supportLine(support) : nothing} ${failedAttempt(view)}
      ${stepList(view, answer !== undefined || attempt ? bestNode(view) : undefined)}
    `;
  }

  private renderAnswer(answer: string): TemplateResult {
    const { task } = this.view.head.settings;
    return fitsHeadline(answer, task)
      ? html`<div class="answer-row">
          <span class="headline lines">${answer}</span> ${this.renderCopy(answer)}
        </div>`
      : html`<div class="copyable">${this.renderCopy(answer)} ${answerBlock(answer, task, 'Answer')}</div>`;
  }

  private renderCompact(): TemplateResult {
    const { view } = this;
    const { answer, settings, support } = view.head;
    const folded =
      answer === undefined || this.headline !== undefined
        ? nothing
        : html`<details>
            <summary>Show the answer</summary>
            ${answerBlock(answer, settings.task, 'Answer')}
          </details>`;
    const ending = (): unknown[] => [
      support && answer !== undefined ? supportLine(support) : this.renderStatus(),
      folded,
    ];
    return html`
      <div class="gist">${view.isLive ? [bestSoFar(view), budgetBar(view)] : ending()}</div>
      ${this.remarks} ${this.renderNotes()}
      <p class="row between facts-line muted">
        <span>${methodName(settings)} · ${whoSearched(view)}</span>
        <span class="cost one-line">${briefCost(view)}</span>
      </p>
    `;
  }

  private renderStatus(): TemplateResult | typeof nothing {
    const { error } = this.view.head;
    return error === undefined ? html`<p>${explanation(this.view, this.claim)}</p>` : errorNotice(error);
  }

  private renderCopy(answer = this.view.head.answer): TemplateResult | typeof nothing {
    return answer === undefined ? nothing : html`<bw-copy-button .text=${answer}></bw-copy-button>`;
  }

  private renderNotes(): TemplateResult[] {
    return this.view.head.notes.map((note) => html`<p class="notice">${note}</p>`);
  }
}
