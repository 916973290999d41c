import { consume, createContext } from '@lit/context';
import { BaseElement } from './base-element.ts';
import type { Store } from './state/store.ts';

export const storeContext = createContext<Store>(Symbol('store'));

/** An element that renders from the store. */
export class StoreElement extends BaseElement {
  @consume({ context: storeContext })
  protected store!: Store;
}
