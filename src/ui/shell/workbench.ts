import { provide } from '@lit/context';
import { computed } from '@preact/signals-core';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../compare/compare-panel.ts';
import '../history/history-notices.ts';
import '../history/history-page.ts';
import '../history/past-runs.ts';
import '../models/loading-panel.ts';
import '../models/models-page.ts';
import '../problems/drop-target.ts';
import '../problems/problem-browser.ts';
import '../setup/consent-dialog.ts';
import '../setup/setup-form.ts';
import { BaseElement } from '../base-element.ts';
import '../solve/solve-panel.ts';
import '../speed/speed-panel.ts';
import { Store } from '../state/store.ts';
import { storeContext } from '../store-element.ts';
import './link-notice.ts';

export { Store };

const TITLE = document.title;

/** Every page that needs the store. It stays in the document once loaded, so a search goes on under any page. */
@customElement('bw-workbench')
export class Workbench extends BaseElement {
  static override styles = css`
    .bench {
      display: grid;
      gap: 14px;
      grid-template: 'setup output' auto 'past output' 1fr / var(--setup-width, 320px) minmax(0, 1fr);
      align-items: start;
    }
    .bench:has([wide]) {
      --setup-width: clamp(360px, 33vw, 520px);
    }
    bw-setup-form {
      grid-area: setup;
    }
    .output {
      grid-area: output;
      container-type: inline-size;
    }
    .output > * {
      scroll-margin: 16px;
    }
    bw-past-runs {
      grid-area: past;
    }
    @media (max-width: 820px) {
      .bench {
        grid-template: 'setup' 'output' 'past' / minmax(0, 1fr);
      }
    }
  `;

  @provide({ context: storeContext })
  @property({ attribute: false })
  store!: Store;

  private wasBusy = false;

  override render(): TemplateResult {
    return html`
      <bw-link-notice></bw-link-notice>
      <bw-history-notices></bw-history-notices>
      ${this.renderPage()}
      <bw-drop-target></bw-drop-target>
      <bw-problem-browser></bw-problem-browser>
      <bw-consent-dialog></bw-consent-dialog>
    `;
  }

  override updated(): void {
    const { busy, jobs } = this.store;
    if (jobs.activity.kind === 'suggesting') return;
    if (busy && !this.wasBusy) this.revealOutput();
    this.wasBusy = busy;
  }

  /** The tab's title shows that work is going on, for those who look at something else meanwhile. */
  override firstUpdated(): void {
    const { jobs, runs } = this.store;
    const isWorking = computed(
      () => jobs.busy && jobs.activity.kind !== 'asking' && runs.view?.head.status !== 'paused',
    );
    isWorking.subscribe((isMarked) => (document.title = isMarked ? `● ${TITLE}` : TITLE));
  }

  /** On a narrow or scrolled page, the work would otherwise start out of sight. */
  private revealOutput(): void {
    const output = this.renderRoot.querySelector('.output');
    const { top = 0 } = output?.getBoundingClientRect() ?? {};
    if (top < 0 || top > innerHeight / 2) output?.scrollIntoView();
  }

  private renderPage(): TemplateResult | typeof nothing {
    switch (this.store.page) {
      case 'solve':
        return this.renderBench(html`<bw-solve-panel></bw-solve-panel>`);
      case 'compare':
        return this.renderBench(html`<bw-compare-panel></bw-compare-panel>`);
      case 'speed':
        return this.renderBench(html`<bw-speed-panel></bw-speed-panel>`);
      case 'history':
        return html`<bw-history-page></bw-history-page>`;
      case 'models':
        return html`<bw-models-page></bw-models-page>`;
      default:
        return nothing;
    }
  }

  private renderBench(panel: TemplateResult): TemplateResult {
    const { jobs, page } = this.store;
    return html`<div class="bench">
      <bw-setup-form></bw-setup-form>
      <div class="output">
        ${jobs.activity.kind === 'loading' ? html`<bw-loading-panel></bw-loading-panel>` : panel}
      </div>
      ${page === 'solve' ? html`<bw-past-runs recent></bw-past-runs>` : nothing}
    </div>`;
  }
}
