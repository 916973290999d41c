import { InputError, messageOf } from './errors.ts';

const MAX_NAME_LENGTH = 100;

export interface Codec<Item> {
  write(item: Item): string;
  /** Throws on text that is not an item. */
  read(text: string): Item;
}

export function checkName(typed: string): string {
  const name = typed.trim();
  if (name === '') throw new InputError('Type a name first.');
  if (name.length > MAX_NAME_LENGTH)
    throw new InputError(`A name may have at most ${MAX_NAME_LENGTH} characters.`);
  return name;
}

/**
 * Named things in `localStorage`. Each has a key of its own, so that neither a damaged one nor a save in
 * another tab can lose the rest.
 */
export class SavedItems<Item> {
  items = new Map<string, Item>();
  /** The names of those that cannot be read. They stay stored, since another release may read them. */
  unreadable: string[] = [];
  /** The last one deleted, for undo. */
  removed?: { name: string; item: Item };

  constructor(
    private readonly prefix: string,
    private readonly codec: Codec<Item>,
  ) {
    this.refresh();
  }

  refresh(): void {
    this.items = new Map();
    this.unreadable = [];
    for (const key of this.keys()) {
      const name = key.slice(this.prefix.length);
      try {
        this.items.set(name, this.codec.read(localStorage.getItem(key) ?? ''));
      } catch {
        this.unreadable.push(name);
      }
    }
  }

  put(name: string, item: Item): void {
    const text = this.codec.write(item);
    try {
      localStorage.setItem(this.prefix + name, text);
    } catch (error) {
      throw new Error(`The browser would not store it: ${messageOf(error)}`, { cause: error });
    }
    if (this.removed?.name === name) this.removed = undefined;
    this.refresh();
  }

  remove(name: string): void {
    const item = this.items.get(name);
    this.removed = item && { name, item };
    localStorage.removeItem(this.prefix + name);
    this.refresh();
  }

  private keys(): string[] {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(this.prefix))
        .sort((a, b) => a.localeCompare(b));
    } catch {
      // Where storage is blocked there is nothing to list, and saving reports the block.
      return [];
    }
  }
}
