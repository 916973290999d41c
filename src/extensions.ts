// A fork's own methods and tasks. What is listed here appears in the library, the page and its
// comparisons. docs/internals/extending.md has an example.
import type { Extensions } from './toolkit.ts';

export const extensions: Extensions = { methods: [], tasks: [] };
