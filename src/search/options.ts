import { InputError, quote } from '../errors.ts';
import { LIMITS } from '../limits.ts';

export type OptionValue = number | boolean | string;
export type Options = Record<string, OptionValue>;

/** One declared setting. The page builds its controls from these. */
export type OptionSpec = {
  label: string;
  help: string;
  /** The option matters, and the page shows it, only while these other options have one of these values. */
  when?: Readonly<Record<string, readonly OptionValue[]>>;
} & (
  | { kind: 'integer' | 'number'; default: number; min: number; max: number }
  | { kind: 'flag'; default: boolean }
  /** Several lines of prose, or of JavaScript. */
  | { kind: 'text' | 'code'; default: string }
  /** `choices` gives each value its label. */
  | { kind: 'choice'; default: string; choices: Readonly<Record<string, string>> }
);
export type OptionSpecs = Record<string, OptionSpec>;
export type OptionsOf<Specs extends OptionSpecs> = {
  [Name in keyof Specs]: Specs[Name] extends { kind: 'flag' }
    ? boolean
    : Specs[Name] extends { choices: infer Choices }
      ? keyof Choices
      : Specs[Name] extends { kind: 'text' | 'code' }
        ? string
        : number;
};

type Spec<Kind, Value> = { kind: Kind; label: string; help: string; default: Value };
type Ranged<Kind> = Spec<Kind, number> & { min: number; max: number };

export function whole(label: string, help: string, value: number, max: number, min = 1): Ranged<'integer'> {
  return { kind: 'integer', label, help, default: value, min, max };
}

export function real(label: string, help: string, value: number, max = 1, min = 0): Ranged<'number'> {
  return { kind: 'number', label, help, default: value, min, max };
}

export function flag(label: string, help: string, value: boolean): Spec<'flag', boolean> {
  return { kind: 'flag', label, help, default: value };
}

/** Looks a name up among own keys, and says what is on offer when it is not there. */
export function lookUp<Item>(items: Record<string, Item>, name: string, what: string): Item {
  const item = Object.hasOwn(items, name) ? items[name] : undefined;
  if (item !== undefined) return item;
  const names = Object.keys(items);
  const offer = names.length > 0 ? `Choose from ${names.join(', ')}.` : 'There are none.';
  throw new InputError(`Unknown ${what} ${quote(String(name))}. ${offer}`);
}

export function byId<Item extends { id: string }>(items: readonly Item[]): Record<string, Item> {
  const twice = items.find(({ id }, index) => items.findIndex((item) => item.id === id) < index);
  if (twice) throw new Error(`The id ${quote(twice.id)} is used twice.`);
  return Object.fromEntries(items.map((item) => [item.id, item]));
}

/** What the value must be, if it is not that. */
function unmetDemand(spec: OptionSpec, value: OptionValue): string | false {
  if (spec.kind === 'flag') return typeof value !== 'boolean' && 'true or false';
  if (spec.kind === 'choice') {
    const choices: OptionValue[] = Object.keys(spec.choices);
    return !choices.includes(value) && `one of ${choices.join(', ')}`;
  }
  if (!('min' in spec))
    return (typeof value !== 'string' || value.length > LIMITS.problemCharacters) && 'text of at most 100 kB';
  const inRange = typeof value === 'number' && value >= spec.min && value <= spec.max;
  const fits = inRange && (spec.kind !== 'integer' || Number.isInteger(value));
  return !fits && `a ${spec.kind === 'integer' ? 'whole number' : 'number'} from ${spec.min} to ${spec.max}`;
}

/** Fills in defaults, in the order of declaration, and refuses unknown or out-of-range values. */
export function resolveOptions(specs: OptionSpecs, given: Partial<Options>, owner: string): Options {
  const resolved: Options = Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => [name, spec.default]),
  );
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const spec = lookUp(specs, name, `${owner} option`);
    const demand = unmetDemand(spec, value);
    if (demand)
      throw new InputError(`${spec.label} (${name}) must be ${demand}, not ${quote(String(value))}.`);
    resolved[name] = value;
  }
  return resolved;
}
