import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { BaseElement } from '../base-element.ts';
import { readStored, writeStored } from '../state/local-storage.ts';

const STORAGE_KEY = 'branchwork:theme';
/** By the value of `color-scheme`. With none, the style sheet follows the system. */
const THEMES = { '': 'System theme', light: 'Light', dark: 'Dark' };

function choose(theme: string): void {
  document.documentElement.style.colorScheme = theme;
  // Canvases read their colours once, and need telling.
  dispatchEvent(new Event('themechange'));
  writeStored(STORAGE_KEY, theme);
}

const saved = readStored(STORAGE_KEY) ?? '';
if (Object.hasOwn(THEMES, saved)) document.documentElement.style.colorScheme = saved;

@customElement('bw-theme-switch')
export class ThemeSwitch extends BaseElement {
  static override styles = css`
    select {
      padding: 3px 6px;
      border-color: var(--line);
      color: var(--muted);
      font-size: 0.82rem;
    }
  `;

  override render(): TemplateResult {
    const chosen = document.documentElement.style.colorScheme;
    return html`<select
      aria-label="Theme"
      @change=${({ target }: Event) => choose((target as HTMLSelectElement).value)}
    >
      ${Object.entries(THEMES).map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`)}
    </select>`;
  }
}
