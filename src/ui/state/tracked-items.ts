import { SavedItems } from '../../saved-items.ts';
import { tracked } from './tracked.ts';

/** Saved items that the page can follow. The library uses the plain class, and so needs no signals. */
export class TrackedItems<Item> extends SavedItems<Item> {
  @tracked declare items: Map<string, Item>;
  @tracked declare unreadable: string[];
  @tracked declare removed?: { name: string; item: Item };
}
