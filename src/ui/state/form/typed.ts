// Form fields hold what was typed, so that a slip is never lost. These turn it into values.
import * as z from 'zod/mini';
import type { Options, OptionSpec, OptionSpecs } from '../../../search/options.ts';
import { typedNumber } from '../../../typed-number.ts';

// Each field falls back by itself, so a form saved by any release opens.
export const text = (fallback: string): z.ZodMiniType<string> => z.catch(z.string(), fallback);
export const oneOf = (names: string[], fallback: string): z.ZodMiniType<string> =>
  z.catch(z.enum(names), fallback);

/** Unset until the user changes it, so that it can follow the task or the model. */
export const unsetAtFirst = <Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> =>
  z.catch(z.optional(schema), undefined);

/** An entry that cannot be read is dropped, and the others stay. */
export function recordOf<Value>(entry: z.ZodMiniType<Value>): z.ZodMiniType<Record<string, Value>> {
  const readable = (entries: Record<string, unknown>): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(entries).flatMap(([name, value]) => {
        const parsed = entry.safeParse(value);
        return parsed.success ? [[name, parsed.data]] : [];
      }),
    );
  return z.catch(z.pipe(z.record(z.string(), z.unknown()), z.transform(readable)), {});
}

/** Only the options that the user changed. */
export const typedOptions = recordOf(z.union([z.string(), z.boolean()]));
export type TypedOptions = z.infer<typeof typedOptions>;

/** Options that the user writes are part of the question, and are never folded away. */
export const isWritten = ({ kind }: OptionSpec): boolean => kind === 'text' || kind === 'code';

/** The options that matter, given the values of the others. */
export function relevantOptions(specs: OptionSpecs, values: Partial<Options>): OptionSpecs {
  const valueOf = (name: string): Options[string] | undefined => values[name] ?? specs[name]?.default;
  return Object.fromEntries(
    Object.entries(specs).filter(([, { when = {} }]) =>
      Object.entries(when).every(([other, allowed]) => allowed.some((value) => value === valueOf(other))),
    ),
  );
}

/** Leaves out what the page hides, so that a field out of sight cannot refuse a run. */
export function optionsFrom(specs: OptionSpecs, typed: TypedOptions, base: Options = {}): Options {
  return Object.fromEntries(
    Object.entries(relevantOptions(specs, { ...base, ...typed })).flatMap(([name, { kind, label }]) => {
      const value = typed[name];
      if (value === undefined) return [];
      return [[name, kind === 'integer' || kind === 'number' ? typedNumber(String(value), label) : value]];
    }),
  );
}

/** What a user would type to get these values. */
export function typedOptionsFor(
  specs: OptionSpecs,
  values: Partial<Options>,
  base: Options = {},
): TypedOptions {
  return Object.fromEntries(
    Object.entries(specs).flatMap(([name, spec]) => {
      const value = values[name];
      if (value === undefined || value === (base[name] ?? spec.default)) return [];
      return [[name, typeof value === 'number' ? String(value) : value]];
    }),
  );
}
