// The sources that several methods share.
import type { Paper, Source } from '../../search/method.ts';

export const TREE_OF_THOUGHTS: Paper = {
  authors: 'Yao et al.',
  year: 2023,
  title: 'Tree of Thoughts: Deliberate Problem Solving with Large Language Models',
  arxiv: '2305.10601',
};

export const ARITHMETIC_STUDY: Source = {
  note: 'This method has no paper. It comes from the arithmetic study, a teaching script in lecture notes on reasoning and planning (lecture 5, on LATS and AB-MCTS; in Chinese, with no author named).',
};
