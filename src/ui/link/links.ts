import { dequal } from 'dequal/lite';
import { messageOf } from '../../errors.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import { ROLES } from '../../search/roles.ts';
import { chosenAddresses } from '../history/outside-sources.ts';
import { currentRoute, hrefOf } from '../route.ts';
import { type Form, withUsableModels } from '../state/form.ts';
import type { Store } from '../state/store.ts';
import { addressWarnings, linkWarnings } from './link-warnings.ts';
import { formFromLink } from './read-link.ts';

const STORAGE_KEY = 'branchwork:linked-addresses';

function loadAddresses(): string[] {
  try {
    return localStorage.getItem(STORAGE_KEY)?.split('\n') ?? [];
  } catch {
    return [];
  }
}

/** Fills the form from the address, when the page loads and whenever the address changes. */
export class Links {
  fault?: string;
  private latestWarnings: string[] = [];
  /** The servers and models that links named. The form outlasts a reload, and so must the warning. */
  private addresses = loadAddresses();

  constructor(private readonly store: Store) {}

  start(gpu: GpuSupport): void {
    this.watchSwaps();
    addEventListener('hashchange', () => this.follow(gpu));
    this.follow(gpu);
  }

  get warnings(): string[] {
    return [...addressWarnings(this.store.form, this.addresses), ...this.latestWarnings];
  }

  dismissFault(): void {
    this.fault = undefined;
    this.store.changed();
  }

  dismissWarnings(): void {
    this.latestWarnings = [];
    this.keepAddresses([]);
    this.store.changed();
  }

  private follow(gpu: GpuSupport): void {
    const { page, query } = currentRoute();
    this.fault = undefined;
    if ((page === 'solve' || page === 'compare') && [...query].length > 0) {
      try {
        this.fill(formFromLink(this.store.form, query, page), query, gpu);
        // Otherwise a reload would put the link over later edits.
        history.replaceState(history.state, '', hrefOf(page));
      } catch (error) {
        this.fault = `This link cannot be used, so the form is as it was. ${messageOf(error)}`;
      }
    }
    this.store.changed();
  }

  private fill(form: Form, query: URLSearchParams, gpu: GpuSupport): void {
    const named = ROLES.flatMap((role) => (query.has(role) ? chosenAddresses(form[role]) : []));
    this.keepAddresses([...new Set([...this.addresses, ...named])]);
    this.store.replace(withUsableModels(form, gpu), 'The form holds the link’s set-up.');
    this.latestWarnings = linkWarnings(form, query, gpu);
  }

  private keepAddresses(addresses: string[]): void {
    this.addresses = addresses;
    try {
      localStorage.setItem(STORAGE_KEY, addresses.join('\n'));
    } catch {
      // Where storage is blocked, the form does not outlast a reload either.
    }
  }

  /** A key is for the server that it was typed beside. It goes when a link, or undo, swaps that for another. */
  private watchSwaps(): void {
    const { store } = this;
    let { form, displaced } = store;
    store.addEventListener('change', () => {
      const isUndo = displaced !== undefined && !store.displaced && dequal(store.form, displaced.form);
      // Undo is not always exact, so whatever change follows a swap is treated as one too.
      if (displaced ?? store.displaced)
        for (const role of ROLES)
          if (store.form[role].endpointUrl !== form[role].endpointUrl) delete store.keys[role];
      if (isUndo) this.latestWarnings = [];
      ({ form, displaced } = store);
    });
  }
}
