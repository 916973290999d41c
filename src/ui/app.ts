import { provide } from '@lit/context';
import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import './mode-switch.ts';
import './past-runs.ts';
import './problems/drop-target.ts';
import './problems/problem-browser.ts';
import './run/run-panel.ts';
import './setup/consent-dialog.ts';
import './setup/setup-form.ts';
import { sharedStyles } from './shared-styles.ts';
import { Store } from './state/store.ts';
import { storeContext } from './store-element.ts';

@customElement('bw-app')
export class App extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        max-width: 1600px;
        margin: 0 auto;
        padding: 16px;
      }
      header {
        display: flex;
        flex-wrap: wrap;
        gap: 4px 12px;
        align-items: baseline;
        margin-bottom: 14px;
      }
      bw-mode-switch {
        margin-left: auto;
      }
      h1 {
        margin: 0;
        font-size: 1.35rem;
        letter-spacing: -0.01em;
      }
      main {
        display: grid;
        gap: 14px;
        grid-template: 'setup run' auto 'past run' 1fr / var(--setup-width, 300px) minmax(0, 1fr);
        align-items: start;
      }
      main:has([wide]) {
        --setup-width: clamp(360px, 35vw, 520px);
      }
      bw-setup-form {
        grid-area: setup;
      }
      bw-run-panel {
        grid-area: run;
      }
      bw-past-runs {
        grid-area: past;
      }
      @media (max-width: 820px) {
        :host {
          padding: 10px;
        }
        main {
          grid-template: 'setup' 'run' 'past' / minmax(0, 1fr);
        }
      }
    `,
  ];

  @provide({ context: storeContext })
  store = new Store();

  override firstUpdated(): void {
    void this.store.start();
  }

  override render(): TemplateResult {
    return html`
      <header>
        <h1>Branchwork</h1>
        <p class="muted">A small language model searches for answers that it would miss in one try.</p>
        <bw-mode-switch></bw-mode-switch>
      </header>
      <main>
        <bw-setup-form></bw-setup-form>
        <bw-run-panel></bw-run-panel>
        <bw-past-runs></bw-past-runs>
      </main>
      <bw-drop-target></bw-drop-target>
      <bw-problem-browser></bw-problem-browser>
      <bw-consent-dialog></bw-consent-dialog>
    `;
  }
}
