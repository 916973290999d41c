import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { METHODS } from '../../methods/registry.ts';
import { LESSON_PUZZLES } from '../recordings/catalog.ts';
import { hrefOf } from '../route.ts';
import { BaseElement } from '../base-element.ts';
import { methodLabel } from '../words.ts';
import { METHOD_GROUPS, METHOD_LESSONS } from './lessons.ts';
import './method-lesson.ts';
import './puzzle-lesson.ts';

const [SOLVABLE] = LESSON_PUZZLES;
const GROUPS = Object.entries({
  ...METHOD_GROUPS,
  'Added methods': Object.keys(METHODS).filter((method) => !(method in METHOD_LESSONS)),
}).filter(([, methods]) => methods.length > 0);

/** The lessons. Each has an address of its own, for a teacher to hand out. */
@customElement('bw-learn-page')
export class LearnPage extends BaseElement {
  static override styles = css`
    :host {
      display: grid;
      gap: 16px;
      grid-template-columns: 220px minmax(0, 1fr);
      align-items: start;
    }
    nav {
      display: grid;
      font-size: 0.9rem;
    }
    nav h2 {
      padding: 14px 10px 4px;
      color: var(--muted);
      font-size: 0.76rem;
      font-weight: 600;
    }
    nav a {
      padding: 4px 10px;
      border-radius: 6px;
      color: inherit;
      text-decoration: none;
    }
    nav a:hover {
      background: var(--panel);
    }
    nav a[aria-current] {
      background: var(--accent-soft);
      box-shadow: inset 3px 0 var(--accent);
      font-weight: 600;
    }
    @media (max-width: 820px) {
      :host {
        grid-template-columns: minmax(0, 1fr);
      }
      nav {
        display: flex;
        align-items: baseline;
        padding: 4px 2px 10px;
        overflow-x: auto;
        white-space: nowrap;
      }
      nav h2 {
        display: none;
      }
    }
  `;

  @property({ attribute: false }) query = new URLSearchParams();

  override render(): TemplateResult {
    const { query } = this;
    const method = Object.keys(METHODS).find((id) => id === query.get('method'));
    const puzzle = LESSON_PUZZLES.find((known) => known === query.get('puzzle')) ?? SOLVABLE;
    const link = (label: string, fields: Record<string, string>, isShown: boolean): TemplateResult =>
      html`<a href=${hrefOf('learn', fields)} aria-current=${isShown ? 'true' : nothing}>${label}</a>`;
    const lesson = method
      ? html`<bw-method-lesson .method=${method}></bw-method-lesson>`
      : html`<bw-puzzle-lesson .puzzle=${puzzle} .shown=${query.get('recording') ?? ''}></bw-puzzle-lesson>`;
    return html`
      <nav aria-label="Lessons">
        <a href=${hrefOf('start', { tour: '' })}>Take the tour</a>
        <h2>Recorded from a real model</h2>
        ${LESSON_PUZZLES.map((one) => link(one === SOLVABLE ? one : `${one}, unsolvable`, { puzzle: one }, !method && one === puzzle))}
        ${GROUPS.map(
          ([title, methods]) =>
            html`<h2>${title}</h2>
              ${methods.map((id) => link(methodLabel(id), { method: id }, id === method))}`,
        )}
      </nav>
      ${keyed(method ?? puzzle, lesson)}
    `;
  }
}
