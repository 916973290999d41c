import { css, html, type TemplateResult } from 'lit';
import { sharedStyles } from './shared-styles.ts';
import { StoreElement } from './store-element.ts';

/** Notices above a page. One that is answered goes away, and leaves the focus where it stood. */
export abstract class BannerElement extends StoreElement {
  static override styles = [
    sharedStyles,
    css`
      .banners {
        outline: none;
      }
      .notice {
        margin-bottom: 12px;
        padding: 10px 14px;
      }
      .words {
        flex: 1 1 260px;
        display: grid;
        gap: 4px;
        min-width: 0;
      }
      .notice button {
        color: var(--text);
      }
    `,
  ];

  protected abstract banners(): unknown[];

  override render(): TemplateResult {
    return html`<div class="banners" tabindex="-1">${this.banners()}</div>`;
  }

  protected banner(
    kind: 'error' | 'warning' | 'plain',
    sentences: unknown[],
    actions: Record<string, () => unknown> = {},
  ): TemplateResult {
    const button = ([label, act]: [string, () => unknown]): TemplateResult => {
      const press = (): void => {
        this.renderRoot.querySelector<HTMLElement>('.banners')?.focus({ preventScroll: true });
        act();
      };
      return html`<button class="small" @click=${press}>${label}</button>`;
    };
    return html`<div class="notice row ${kind}">
      <div class="words" role=${kind === 'plain' ? 'note' : 'alert'}>
        ${sentences.map((sentence) => html`<p>${sentence}</p>`)}
      </div>
      ${Object.entries(actions).map(button)}
    </div>`;
  }
}
