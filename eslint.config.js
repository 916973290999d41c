import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import globals from 'globals';
import ts from 'typescript-eslint';

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
// .dependency-cruiser.js has the rules for imports within the project.
const noUi = {
  group: ['lit', 'lit/*', '@lit/*'],
  message: 'The library must run without a DOM.',
};
const noWebllm = {
  group: ['@mlc-ai/*'],
  allowTypeImports: true,
  message: 'Only webllm/engine.ts loads WebLLM.',
};

export default defineConfig(
  globalIgnores(['dist', 'lib', '.cache']),
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { 'max-lines': ['error', 400], eqeqeq: 'error' },
  },
  { files: ['**/*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts', 'workers/**/*.ts', 'bench/**/*.ts', 'examples/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**', 'workers/**'],
    ignores: ['**/*.test.ts', '**/*.css', 'src/models/webllm/engine.ts'],
    rules: forbid(noUi, noWebllm),
  },
  {
    files: ['src/ui/**/*.ts'],
    extends: [lit.configs['flat/recommended']],
    rules: forbid(noWebllm),
  },
);
