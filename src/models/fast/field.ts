import type { FormField } from '../backend.ts';

export const FAST_PATH: FormField = {
  name: 'fastPath',
  label: 'Fast path',
  default: true,
  help: 'Shares prefixes and batches branches, in up to 0.5 GB more GPU memory. Without it, WebLLM’s public API is used.',
  folded: true,
};
