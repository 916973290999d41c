import { dequal } from 'dequal/lite';
import { messageOf } from '../../errors.ts';
import type { GpuSupport } from '../../models/webllm/gpu.ts';
import { currentRoute, hrefOf } from '../route.ts';
import { withUsableModels } from '../state/form.ts';
import type { Store } from '../state/store.ts';
import { ROLES } from './link-fields.ts';
import { linkWarnings } from './link-warnings.ts';
import { formFromLink } from './read-link.ts';

/** Fills the form from the address, when the page loads and whenever the address changes. */
export class Links {
  fault?: string;
  warnings: string[] = [];

  constructor(private readonly store: Store) {}

  start(gpu: GpuSupport): void {
    this.watchSwaps();
    addEventListener('hashchange', () => this.follow(gpu));
    this.follow(gpu);
  }

  dismiss(): void {
    this.fault = undefined;
    this.warnings = [];
    this.store.changed();
  }

  private follow(gpu: GpuSupport): void {
    const { store } = this;
    const { page, query } = currentRoute();
    this.fault = undefined;
    if (page === 'solve' && [...query].length > 0) {
      try {
        const linked = formFromLink(store.form, query);
        // A server that an earlier link named may still be in the form, and so its warning stays.
        const earlier = query.has('model') ? [] : this.warnings;
        this.warnings = [...new Set([...earlier, ...linkWarnings(linked, query, gpu)])];
        store.replace(withUsableModels(linked, gpu), 'The form holds the link’s set-up.');
        // Otherwise a reload would put the link over later edits.
        history.replaceState(history.state, '', hrefOf(page));
      } catch (error) {
        this.fault = `This link cannot be used, so the form is as it was. ${messageOf(error)}`;
      }
    }
    store.changed();
  }

  /** A key is for the server that it was typed beside. It goes when a link, or undo, swaps that for another. */
  private watchSwaps(): void {
    const { store } = this;
    let { form, displaced } = store;
    store.addEventListener('change', () => {
      const isUndo = displaced !== undefined && !store.displaced && dequal(store.form, displaced.form);
      const swapped = ROLES.filter((role) => store.form[role].endpointUrl !== form[role].endpointUrl);
      // The first change after a swap may be its undo, and no key is worth keeping through that doubt.
      if (displaced ?? store.displaced) for (const role of swapped) delete store.keys[role];
      if (isUndo) this.warnings = [];
      ({ form, displaced } = store);
    });
  }
}
