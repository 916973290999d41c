import { defineMethod } from '../search/method.ts';
import { finishWork } from './shared/attempts.ts';
import { oneAttempt } from './shared/one-attempt.ts';
import { CHAIN_OPTIONS } from './shared/options.ts';

export const cot = defineMethod({
  id: 'cot',
  label: 'Chain of thought',
  summary: 'Asks once, for the steps and then the answer.',
  source: {
    paper: {
      authors: 'Wei et al.',
      year: 2022,
      title: 'Chain-of-Thought Prompting Elicits Reasoning in Large Language Models',
      arxiv: '2201.11903',
    },
  },
  version: 1,
  options: CHAIN_OPTIONS,
  presets: {},
  start: ({ tree, options }) => oneAttempt(finishWork(tree.root, options)),
});
