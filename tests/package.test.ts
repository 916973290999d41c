import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import released from './fixtures/release-0.1.0/exports.json' with { type: 'json' };

const inPlainNode = (script) =>
  JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }));

test('the built library solves a puzzle in plain Node, under the names it has promised', () => {
  const { names, answer } = inPlainNode(`
    import * as library from 'branchwork';
    const run = await library.solve({ task: 'game24', problem: '3 3 8 8', model: library.blindModel(), budget: { steps: 5000 } });
    console.log(JSON.stringify({ names: Object.keys(library), answer: run.answer }));`);
  expect(answer).toBe('8 / (3 - 8 / 3)');
  const added = ['builtInModel', 'customModel', 'TASKS', 'METHODS', 'EXAMPLE_TASKS'];
  expect(names).toEqual(expect.arrayContaining([...released.values, ...added]));
});

test('the built library runs Python, with the runtime that the user has installed', () => {
  const grade = inPlainNode(`
    import { checkAnswer } from 'branchwork';
    console.log(JSON.stringify(await checkAnswer('python', 'def f(n):\\nf(1) => 2', 'return n + 2')));`);
  expect(grade.reason).toContain('f(1) returned 3, expected 2');
});

test('the example method and task work from outside the package', () => {
  const example = ts.transpile(readFileSync('examples/extensions.ts', 'utf8'), {
    target: 'es2022',
    module: 'es2022',
  });
  const { shares, grades } = inPlainNode(`${example}
    import { checkAnswer, compare, makeArithmeticProblems, simulatedModel } from 'branchwork';
    const { cells } = await compare({
      task: 'arithmetic', problems: makeArithmeticProblems({ count: 100 }), model: simulatedModel({ wrongApproach: 0.5 }),
      arms: [{ method: 'deeper' }, { method: restarts }], budgets: [{ solutions: 8 }],
    });
    const grades = await Promise.all(['Cats aren’t tall.', 'Cats nap.'].map((reply) => checkAnswer(acrostic, 'Cat', reply)));
    console.log(JSON.stringify({ shares: cells.map(({ solved }) => solved.value), grades }));`);
  expect(shares[1]).toBeGreaterThan(shares[0] + 0.15);
  expect(grades).toEqual([
    { correct: true },
    { correct: false, reason: 'The words begin with c n, not c a t.' },
  ]);
});

test('the dependencies are exactly what the library and the command import', () => {
  const imported = readdirSync('lib', { recursive: true })
    .filter((name) => /\.(js|ts)$/.test(name))
    .flatMap((name) => ts.preProcessFile(readFileSync(`lib/${name}`, 'utf8')).importedFiles)
    .filter(({ fileName }) => !/^(\.|node:)/.test(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  expect(Object.keys(manifest.dependencies).sort()).toEqual([...new Set(imported)].sort());
});

test('trimming the declarations loses no export, and those of the first release are all there', () => {
  const exportsOf = (entry) => {
    const program = ts.createProgram([entry], { module: ts.ModuleKind.Preserve, types: [], noLib: true });
    const checker = program.getTypeChecker();
    const module = checker.getSymbolAtLocation(program.getSourceFile(entry));
    return checker
      .getExportsOfModule(module)
      .map(({ name }) => name)
      .sort();
  };
  const declared = exportsOf(manifest.exports['.'].types);
  expect(declared).toEqual(exportsOf('src/index.ts'));
  expect(declared).toEqual(expect.arrayContaining([...released.values, ...released.types]));
});
