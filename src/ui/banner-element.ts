import { css, html, type TemplateResult } from 'lit';
import { smallButton } from './buttons.ts';
import { StoreElement } from './store-element.ts';

/** Notices above a page. One that is answered goes away, and leaves the focus where it stood. */
export abstract class BannerElement extends StoreElement {
  static override styles = css`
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
  `;

  protected abstract banners(): unknown[];

  override render(): TemplateResult {
    return html`<div class="banners" tabindex="-1">${this.banners()}</div>`;
  }

  protected banner(
    kind: 'error' | 'warning' | 'plain',
    sentences: unknown[],
    actions: Record<string, () => unknown> = {},
  ): TemplateResult {
    const answer = (act: () => unknown): void => {
      this.focusOn('.banners', { preventScroll: true });
      act();
    };
    return html`<div class="notice row ${kind}">
      <div class="words" role=${kind === 'plain' ? 'note' : 'alert'}>
        ${sentences.map((sentence) => html`<p>${sentence}</p>`)}
      </div>
      ${Object.entries(actions).map(([label, act]) => smallButton(label, () => answer(act)))}
    </div>`;
  }
}
