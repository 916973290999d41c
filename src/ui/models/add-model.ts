import { html, nothing, type TemplateResult } from 'lit';
import { openPicker, pickedFiles } from '../file-buttons.ts';
import { errorNotice } from '../notices.ts';
import type { FolderImport } from '../state/folder-import.ts';
import { choiceFromUrl } from '../state/form/model-form.ts';
import type { Store } from '../state/store.ts';

function libraryPicker(folder: FolderImport): TemplateResult | typeof nothing {
  if (!folder.lacksLibrary || folder.copying) return nothing;
  const { name, libraries } = folder.lacksLibrary;
  const onPick = (event: Event): void => {
    const [library] = pickedFiles(event);
    if (!library) return;
    // This button is about to go.
    (event.target as Element).closest('.card')?.querySelector<HTMLElement>('.actions button')?.focus();
    void folder.takeLibrary(library);
  };
  const found = ['no', 'no usable'][libraries.length] ?? 'more than one';
  return html`<div class="notice plain stack">
    <p role="status">
      The folder ${name} has ${found} .wasm library. Pick the one compiled for these weights.
    </p>
    <p>
      <button @click=${openPicker}>Pick the library</button>
      <input type="file" accept=".wasm" hidden @change=${onPick} />
    </p>
  </div>`;
}

export function addModelCard({ models }: Store): TemplateResult {
  const { folder } = models;
  const { copying } = folder;
  const fromUrl = choiceFromUrl();
  return html`<div class="panel card" role="group" aria-labelledby="add">
    <h3 id="add">Add a model</h3>
    <p class="muted">
      MLC weights with their config, tokenizer and .wasm library, compiled for WebLLM 0.2.86. A folder is
      copied into this browser, and never uploaded. A library is a program: use one that you trust.
    </p>
    ${errorNotice(folder.error)} ${libraryPicker(folder)}
    ${
      copying
        ? html`<div>
            <p id="copying" class="muted">Copying ${copying.name}</p>
            <progress aria-labelledby="copying" value=${copying.fraction}></progress>
          </div>`
        : nothing
    }
    <div class="row actions">
      <button @click=${(event: Event) => (copying ? copying.canceller.abort() : openPicker(event))}>
        ${copying ? 'Cancel' : 'From a folder'}
      </button>
      <input
        type="file"
        webkitdirectory
        hidden
        @change=${(event: Event) => folder.takeFolder(pickedFiles(event))}
      />
      ${fromUrl && html`<button @click=${() => models.use(fromUrl)}>From a URL</button>`}
    </div>
  </div>`;
}
