import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { messageOf } from '../errors.ts';
import './offline/offline-status.ts';
import { currentRoute, type Page } from './route.ts';
import { sharedStyles } from './shared-styles.ts';
import './shell/site-header.ts';
import type { Workbench } from './shell/workbench.ts';
import './start/start-page.ts';

/** The first screen needs neither of these, and so does not pay for them. */
const PARTS = {
  learn: () => import('./learn/learn-page.ts'),
  workbench: () => import('./shell/workbench.ts'),
};
type Part = keyof typeof PARTS;

const partFor = (page: Page): Part | undefined =>
  page === 'start' ? undefined : page === 'learn' ? 'learn' : 'workbench';

@customElement('bw-app')
export class App extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template: auto 1fr auto / minmax(0, 1fr);
        min-height: 100dvh;
      }
      main,
      bw-offline-status {
        width: 100%;
        max-width: 1600px;
        margin: 0 auto;
        padding: 16px var(--gutter);
      }
      main:focus-visible {
        outline: none;
      }
    `,
  ];

  @state() private route = currentRoute();
  @state() private loaded: Partial<Record<Part, true>> = {};
  @state() private fault?: string;

  override firstUpdated(): void {
    addEventListener('hashchange', this.onNavigate);
    // The workbench takes dropped files, which the browser would otherwise open in place of the page.
    addEventListener('dragenter', () => void this.load('workbench'), { once: true });
    void this.load(partFor(this.route.page));
  }

  override render(): TemplateResult {
    const { route, loaded } = this;
    const part = partFor(route.page);
    return html`
      <bw-site-header .page=${route.page}></bw-site-header>
      <main tabindex="-1">
        ${route.page === 'start' ? html`<bw-start-page .query=${route.query}></bw-start-page>` : nothing}
        ${part === 'learn' && loaded.learn ? html`<bw-learn-page .query=${route.query}></bw-learn-page>` : nothing}
        ${loaded.workbench ? html`<bw-workbench></bw-workbench>` : nothing}
        ${part && !loaded[part] ? this.renderWait() : nothing}
      </main>
      <bw-offline-status .isBusy=${this.isBusy}></bw-offline-status>
    `;
  }

  /** A browser does not fetch a module again once that has failed, so only a reload helps. */
  private renderWait(): TemplateResult {
    if (this.fault === undefined) return html`<p class="muted" role="status">Loading…</p>`;
    return html`<p class="notice error row between" role="alert">
      <span>This part of the page could not be loaded. Check the connection. ${this.fault}</span>
      <button @click=${() => location.reload()}>Reload</button>
    </p>`;
  }

  private async load(part?: Part): Promise<void> {
    if (!part || this.loaded[part]) return;
    try {
      await PARTS[part]();
      this.loaded = { ...this.loaded, [part]: true };
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  private readonly isBusy = (): boolean =>
    this.renderRoot.querySelector<Workbench>('bw-workbench')?.store.busy ?? false;

  private readonly onNavigate = (): void => {
    const before = this.route.page;
    this.route = currentRoute();
    void this.load(partFor(this.route.page));
    if (this.route.page === before) return;
    scrollTo(0, 0);
    this.renderRoot.querySelector('main')?.focus({ preventScroll: true });
  };
}
