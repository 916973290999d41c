import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { hrefOf, type Page, PAGES } from '../route.ts';
import { BaseElement } from '../base-element.ts';
import './theme-switch.ts';

const LINKED = (Object.keys(PAGES) as Page[]).filter((page) => page !== 'start');

@customElement('bw-site-header')
export class SiteHeader extends BaseElement {
  static override styles = css`
    :host {
      background: var(--panel);
      border-bottom: 1px solid var(--line);
    }
    header.row {
      gap: 0 28px;
      max-width: 1600px;
      margin: 0 auto;
      padding: 0 var(--gutter);
    }
    h1 {
      margin: 0;
      font-size: 1.1rem;
      letter-spacing: -0.015em;
    }
    a {
      color: inherit;
      text-decoration: none;
    }
    h1 a {
      display: flex;
      align-items: center;
      gap: 9px;
      padding: 10px 0;
    }
    nav {
      display: flex;
      align-self: stretch;
    }
    nav a {
      display: grid;
      place-content: center;
      padding: 0 12px;
      color: var(--muted);
      font-size: 0.92rem;
      font-weight: 500;
      outline-offset: -4px;
    }
    nav a:hover {
      color: var(--text);
    }
    nav a[aria-current] {
      color: var(--text);
      box-shadow: inset 0 -3px var(--accent);
    }
    bw-theme-switch {
      margin-left: auto;
    }
    @media (max-width: 760px) {
      header.row {
        column-gap: 8px;
      }
      nav {
        order: 1;
        flex: 1 0 100%;
        flex-wrap: wrap;
        justify-content: space-between;
      }
      nav a {
        padding: 6px 3px 10px;
        font-size: 0.84rem;
      }
    }
  `;

  @property() page: Page = 'start';

  override render(): TemplateResult {
    const current = (page: Page): string | typeof nothing => (page === this.page ? 'page' : nothing);
    return html`<header class="row">
      <h1>
        <a href=${hrefOf('start')} aria-current=${current('start')}>
          <img src="icon.svg" alt="" width="28" height="28" />Branchwork
        </a>
      </h1>
      <nav aria-label="Pages">
        ${LINKED.map((page) => html`<a href=${hrefOf(page)} aria-current=${current(page)}>${PAGES[page]}</a>`)}
      </nav>
      <bw-theme-switch></bw-theme-switch>
    </header>`;
  }
}
