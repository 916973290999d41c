export const LIMITS = {
  problemCharacters: 100_000,
  problemFileCharacters: 50_000_000,
  problemsInFile: 50_000,
  columnsInFile: 256,
  expressionNesting: 200,
  comparedRuns: 1_000_000,
  attempts: 1000,
  nodes: 200_000,
  runFileCharacters: 200_000_000,
} as const;
