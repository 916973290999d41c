// Links that people have shared rely on the names of their fields: add freely, rename nothing.
import type { FormField, ModelForm } from '../../../models/backend.ts';
import type { Role } from '../../../search/roles.ts';
import { offerFor, SAME_MODEL, usualValue, withPlainAddresses } from '../form/model-form.ts';

export type LinkedPage = 'solve' | 'compare';

/** The fields of a choice that a link carries, as `model.<link>`. */
export const linkedFields = (choice: string): FormField[] =>
  offerFor(choice)?.fields.filter(({ link }) => link !== undefined) ?? [];

export function modelLinkFields(role: Role, typed: ModelForm): Record<string, string> {
  if (typed.choice === SAME_MODEL) return {};
  const form = withPlainAddresses(typed);
  // An address is always named, so that a link never means whichever one its reader last used.
  const details = linkedFields(form.choice)
    .filter((field) => field.type === 'address' || form[field.name] !== usualValue(field, role))
    .map(({ name, link }) => [`${role}.${link}`, String(form[name]).trim()] as const);
  return { [role]: form.choice, ...Object.fromEntries(details) };
}
