// A piece of work names its model by role, and a run gives each role a model.
import * as z from 'zod/mini';

export const ROLES = ['model', 'evaluator'] as const;
export type Role = (typeof ROLES)[number];

/** `model` does the work of every role that is left out. `evaluator` gives the values. */
export type ByRole<Value> = { model: Value } & Partial<Record<Exclude<Role, 'model'>, Value>>;

export const roleOf = ({ kind, role }: { kind: string; role?: Role }): Role =>
  role ?? (kind === 'value' ? 'evaluator' : 'model');

export const forRole = <Value>(byRole: ByRole<Value>, role: Role): Value => byRole[role] ?? byRole.model;

export const modelsIn = <Value>(byRole: ByRole<Value>): Value[] =>
  ROLES.map((role) => byRole[role]).filter((one) => one !== undefined);

/** Keeps the roles alone, and of those only the ones that are filled. */
export function mapRoles<From, To>(byRole: ByRole<From>, change: (one: From, role: Role) => To): ByRole<To> {
  const entries = ROLES.flatMap((role) => {
    const one = byRole[role];
    return one === undefined ? [] : [[role, change(one, role)] as const];
  });
  return Object.fromEntries(entries) as ByRole<To>;
}

/** Each role's model from the last of these that fills it. */
export function mergeRoles<Value>(base: ByRole<Value>, ...others: Partial<ByRole<Value>>[]): ByRole<Value> {
  const entries = [base, ...others].flatMap((byRole) => ROLES.map((role) => [role, byRole[role]] as const));
  return Object.fromEntries(entries.filter(([, one]) => one !== undefined)) as ByRole<Value>;
}

/** The fields of a stored object that names its models. */
export const roleFields = <Schema extends z.ZodMiniType>(
  one: Schema,
): { model: Schema } & Record<Exclude<Role, 'model'>, z.ZodMiniOptional<Schema>> => ({
  model: one,
  evaluator: z.optional(one),
});
