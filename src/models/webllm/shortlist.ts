// The chat models that the page offers first. The figures are their makers', and docs/reference/models.md names the sources.

export interface Shortlisted {
  id: string;
  label: string;
  parameters: number;
  licence: string;
  about: string;
}

export const SHORTLIST: readonly Shortlisted[] = [
  {
    id: 'Qwen3-0.6B',
    label: 'Qwen3 0.6B',
    parameters: 596e6,
    licence: 'Apache-2.0',
    about: 'For a small GPU or a slow connection. Expect weaker answers.',
  },
  {
    id: 'Qwen2.5-Coder-1.5B-Instruct',
    label: 'Qwen2.5 Coder 1.5B',
    parameters: 1544e6,
    licence: 'Apache-2.0',
    about: 'Trained for code. Its makers report 71% on HumanEval.',
  },
  {
    id: 'Qwen3-1.7B',
    label: 'Qwen3 1.7B',
    parameters: 1721e6,
    licence: 'Apache-2.0',
    about: 'A general model. Without thinking, it is reported at 68% on GSM-Plus and 15% on LiveCodeBench.',
  },
  {
    id: 'Phi-4-mini-instruct',
    label: 'Phi-4 mini 3.8B',
    parameters: 3836e6,
    licence: 'MIT',
    about: 'From another family than the rest, and strong at mathematics. Its makers report 89% on GSM8K.',
  },
  {
    id: 'Qwen3-4B',
    label: 'Qwen3 4B',
    parameters: 4022e6,
    licence: 'Apache-2.0',
    about: 'A general model. Without thinking, it is reported at 82% on GSM-Plus and 25% on LiveCodeBench.',
  },
  {
    id: 'Qwen3-8B',
    label: 'Qwen3 8B',
    parameters: 8191e6,
    licence: 'Apache-2.0',
    about:
      'For a GPU with 8 GB or more. It is slower than 4B, so a search gets fewer tries in the same time.',
  },
];
