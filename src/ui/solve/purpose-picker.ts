import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { fileButton } from '../file-buttons.ts';
import { goTo, hrefOf } from '../route.ts';
import { type ListedPurpose, listPurposes, withPurpose } from '../state/form/purposes.ts';
import { StoreElement } from '../store-element.ts';

/** What Solve opens on: the jobs by name, each with what checks it. */
@customElement('bw-purpose-picker')
export class PurposePicker extends StoreElement {
  static override styles = css`
    section.stack {
      gap: 16px;
      max-width: 1080px;
      margin: clamp(0px, 2vw, 32px) auto 0;
    }
    h2 {
      font-size: clamp(1.4rem, 1rem + 1.4vw, 2rem);
      line-height: 1.15;
      letter-spacing: -0.025em;
    }
    h2:focus-visible {
      outline: none;
    }
    h3 {
      margin-top: 8px;
    }
    .lead {
      max-width: 76ch;
      margin-top: -8px;
      color: var(--muted);
    }
    ul {
      display: grid;
      grid-template-columns: repeat(auto-fill, minmax(min(100%, 290px), 1fr));
      gap: clamp(8px, 1vw, 12px);
    }
    li.panel {
      position: relative;
      padding: clamp(10px, 1.5vw, 18px) 18px;
    }
    li:hover {
      border-color: var(--accent);
    }
    li button {
      padding: 0 0 2px;
      border: 0;
      background: none;
      color: var(--accent);
      font-size: 1.05rem;
      font-weight: 700;
      text-align: left;
    }
    /* The whole card can be pressed, while the button's name stays short. */
    li button::after {
      content: '';
      position: absolute;
      inset: 0;
    }
    .exercises li {
      background: none;
      box-shadow: none;
    }
    .exercises button {
      color: inherit;
      font-size: inherit;
    }
  `;

  private readonly purposes = listPurposes();

  override focus(options?: FocusOptions): void {
    this.focusOn('h2', options);
  }

  override render(): TemplateResult {
    const { purposes, store } = this;
    return html`<section class="stack" aria-labelledby="title">
      <h2 id="title" tabindex="-1">What do you want to do?</h2>
      <p class="lead">
        A chat model makes attempts until one holds up.
        ${
          store.gpu?.available === false
            ? 'This browser cannot run one, so you will need a model server, such as llama.cpp or Ollama.'
            : 'It runs on your GPU after one download, or on a server of yours.'
        }
      </p>
      <ul>
        ${purposes.map((purpose, at) => (purpose.isExercise ? nothing : this.renderPurpose(purpose, at)))}
      </ul>
      <p class="row muted">
        To ask about CSV files or a SQLite file, drop them here. They stay on this device.
        ${fileButton('Pick files', (...files) => store.tables.askAbout(files), { multiple: true })}
      </p>
      <h3>Or watch a search, with nothing to download</h3>
      <ul class="exercises">
        ${purposes.map((purpose, at) => (purpose.isExercise ? this.renderPurpose(purpose, at) : nothing))}
      </ul>
      <p class="muted">New to these searches? <a href=${hrefOf('learn')}>See how they work</a>.</p>
    </section>`;
  }

  private renderPurpose(purpose: ListedPurpose, at: number): TemplateResult {
    return html`<li class="panel">
      <button aria-describedby="check-${at}" @click=${() => this.pick(purpose)}>${purpose.name}</button>
      <p id="check-${at}" class="muted">${purpose.check}</p>
    </li>`;
  }

  private async pick(purpose: ListedPurpose): Promise<void> {
    const { setup, runs } = this.store;
    const gpu = await setup.probe;
    // The last job's answer would stand before the new one's form.
    runs.putAway();
    setup.edit(withPurpose(setup.form, purpose, gpu));
    goTo('solve');
  }
}
