import { currentRoute, type Page } from '../route.ts';
import { tracked } from './tracked.ts';

/** The page that is shown. */
export class Navigation {
  @tracked page: Page = currentRoute().page;

  constructor() {
    addEventListener('hashchange', () => (this.page = currentRoute().page));
  }

  /** The address changes at once, and the page only a moment later. */
  async arrived(): Promise<void> {
    if (this.page !== currentRoute().page)
      await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
  }
}
