// The page is chosen by the address's fragment, since a static host serves only one file.

export const PAGES = {
  start: 'Start',
  solve: 'Solve',
  compare: 'Compare',
  learn: 'Learn',
  history: 'History',
  models: 'Models',
  speed: 'Speed',
} as const;
export type Page = keyof typeof PAGES;

export interface Route {
  page: Page;
  query: URLSearchParams;
}

export function currentRoute(): Route {
  const [, name = '', query] = /^#\/([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  return { page: Object.hasOwn(PAGES, name) ? (name as Page) : 'start', query: new URLSearchParams(query) };
}

export function hrefOf(page: Page, fields: Record<string, string> = {}): string {
  const query = new URLSearchParams(fields).toString();
  return `#/${page === 'start' ? '' : page}${query && `?${query}`}`;
}

export function goTo(page: Page): void {
  if (currentRoute().page !== page) location.hash = hrefOf(page);
}
