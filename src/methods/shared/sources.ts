// The sources that several methods share.
import type { Paper } from '../../search/method.ts';

export const TREE_OF_THOUGHTS: Paper = {
  authors: 'Yao et al.',
  year: 2023,
  title: 'Tree of Thoughts: Deliberate Problem Solving with Large Language Models',
  arxiv: '2305.10601',
};
