import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { findTask } from '../../settings.ts';
import type { Task } from '../../tasks/task.ts';
import { sharedStyles } from '../shared-styles.ts';
import { needsRealModel } from '../state/model-form.ts';
import { StoreElement } from '../store-element.ts';

/** Stands where the result will be, and says how to get one for the chosen task. */
@customElement('bw-welcome')
export class Welcome extends StoreElement {
  static override styles = [
    sharedStyles,
    css`
      .panel {
        padding: clamp(16px, 4cqi, 32px);
      }
      .panel > * {
        max-width: 62ch;
      }
      h2 {
        font-size: 1.3rem;
      }
      ol {
        margin: 0;
        padding-left: 1.3em;
        display: grid;
        gap: 6px;
      }
    `,
  ];

  override render(): TemplateResult {
    const task = findTask(this.store.form.task);
    return html`<section class="panel stack">
      ${needsRealModel(task) ? this.renderRealModel(task) : this.renderIdea()}
    </section>`;
  }

  private renderIdea(): TemplateResult {
    return html`
      <h2>Watch a small model search</h2>
      <p>
        Asked once for a long sum, or to make 24 from <span class="mono">4 9 10 13</span>, a small model often
        slips. A search asks it for one step at a time, and keeps several branches open.
      </p>
      <ol>
        <li>The model <strong>proposes</strong> steps, and code holds them to the rules.</li>
        <li>It <strong>judges</strong> where they lead, and the method picks what to try next.</li>
        <li>A finished answer is <strong>checked</strong> before it is called verified.</li>
      </ol>
      <p>
        Press <strong>Solve</strong>. The simulated model runs every method at once, with no download. For
        code, a regex, a word problem or a question of your own, pick another <strong>Task</strong>.
      </p>
    `;
  }

  private renderRealModel({ label }: Task): TemplateResult {
    const noGpu = this.store.gpu?.available === false;
    return html`
      <h2>${label}, with a real model</h2>
      <ol>
        <li>Type your problem, or pick an example.</li>
        <li>
          ${
            noGpu
              ? html`Start a model server, such as llama.cpp’s <code>llama-server</code> or Ollama, and type
                  its address under <strong>Model</strong>. In a browser with WebGPU the model runs in the
                  page, with no server.`
              : html`Pick a <strong>Model</strong>. One that runs on your GPU is downloaded once, after you
                  agree, and your problem stays on this device.`
          }
        </li>
        <li>Press <strong>Solve</strong>. The model makes several attempts, and you see each of them.</li>
      </ol>
    `;
  }
}
