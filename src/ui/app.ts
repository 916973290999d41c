import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { hrefOf, type Page, PAGES } from './route.ts';
import { sharedStyles } from './shared-styles.ts';
import './shell/workbench.ts';

@customElement('bw-app')
export class App extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        max-width: 1600px;
        margin: 0 auto;
        padding: 12px;
      }
    `,
  ];

  override render(): TemplateResult {
    return html`
      <header>
        <h1>Branchwork</h1>
        <nav class="row" aria-label="Pages">
          ${Object.entries(PAGES).map(([page, name]) => html`<a href=${hrefOf(page as Page)}>${name}</a>`)}
        </nav>
      </header>
      <main><bw-workbench></bw-workbench></main>
    `;
  }
}
