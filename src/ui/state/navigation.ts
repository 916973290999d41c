import { currentRoute, type Page } from '../route.ts';
import { tracked } from './tracked.ts';

/** The page that is shown, and the fields of the address that led there. */
export class Navigation {
  @tracked page: Page = currentRoute().page;
  @tracked query = currentRoute().query;

  constructor() {
    addEventListener('hashchange', () => Object.assign(this, currentRoute()));
  }

  /** The address changes at once, and the page only a moment later. */
  async arrived(): Promise<void> {
    if (this.page !== currentRoute().page)
      await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
  }
}
