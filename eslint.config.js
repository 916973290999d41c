import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import globals from 'globals';
import ts from 'typescript-eslint';

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
const noUi = {
  group: ['lit', 'lit/*', '@lit/*', '**/ui/**'],
  message: 'The library must run without a DOM.',
};
const noWebllm = {
  group: ['@mlc-ai/*'],
  allowTypeImports: true,
  message: 'Only webllm/engine.ts loads WebLLM.',
};
const noTasks = { group: ['**/tasks/**', '**/models/**'], message: 'A method knows no task and no model.' };
const noBackends = {
  regex: '/models/(?!fast/)[^/]+/',
  message: 'Reach a back end through models/registry.ts.',
};
const noMethods = { group: ['**/methods/**'], message: 'Methods rest on the search, not it on them.' };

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
  { files: ['src/methods/**'], ignores: ['**/*.test.ts'], rules: forbid(noUi, noWebllm, noTasks) },
  { files: ['src/search/**'], ignores: ['**/*.test.ts'], rules: forbid(noUi, noWebllm, noMethods) },
  { files: ['workers/**'], ignores: ['**/*.test.ts'], rules: forbid(noUi, noWebllm, noBackends) },
  {
    files: ['src/ui/**/*.ts'],
    extends: [lit.configs['flat/recommended']],
    rules: forbid(noWebllm, noBackends),
  },
);
