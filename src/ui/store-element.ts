import { consume, createContext } from '@lit/context';
import { SignalElement } from './signal-element.ts';
import type { Store } from './state/store.ts';

export const storeContext = createContext<Store>(Symbol('store'));

/** An element that renders from the store. */
export class StoreElement extends SignalElement {
  @consume({ context: storeContext })
  protected store!: Store;
}
