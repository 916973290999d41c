// The names of a link's fields. Links that people have shared rely on them: add freely, rename nothing.
import type { Role } from '../../../workers/api/models.ts';
import { type ModelForm, modelFormSchema, SAME_MODEL } from '../state/model-form.ts';

export type LinkedPage = 'solve' | 'compare';

export const ROLES = ['model', 'evaluator'] as const;

/** By choice of model, the details that a link carries as `model.<name>`, and their places in the form. */
const MODEL_DETAILS = new Map<string, Record<string, keyof ModelForm>>([
  ['simulated', { size: 'billions', wrongApproach: 'wrongApproach' }],
  ['endpoint', { url: 'endpointUrl', name: 'endpointModel' }],
  ['own', { weights: 'weightsUrl', library: 'libraryUrl' }],
]);

export const detailsOf = (choice: string): Record<string, keyof ModelForm> => MODEL_DETAILS.get(choice) ?? {};

/** What the details that a link leaves out stand for. */
export const usualModel = (role: Role): ModelForm =>
  modelFormSchema(SAME_MODEL, role === 'model' ? '10' : '100').parse({});
