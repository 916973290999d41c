// Tests and answers run as plain functions, so their imports and exports are rewritten.
import type { AnyNode, ImportDeclaration, Program } from 'acorn';
import { applyEdits, type Edit, namesDeclaredBy, parseProgram, replacing } from '../javascript-syntax.ts';
import { importsType, parseTyped, toJavaScript } from './typescript.ts';

function asRequires({ specifiers, source }: ImportDeclaration): string {
  const required = `require(${JSON.stringify(source.value)})`;
  const declarations = specifiers
    .filter((specifier) => !importsType(specifier))
    .map((specifier) => {
      const imported = specifier.type === 'ImportSpecifier' ? specifier.imported : undefined;
      const member =
        imported?.type === 'Identifier' && imported.name !== 'default' ? `.${imported.name}` : '';
      return `const ${specifier.local.name} = ${required}${member};`;
    });
  return `;${declarations.join('')}`;
}

function editsFor(source: string, statement: Program['body'][number]): Edit[] {
  const upTo = ({ start }: AnyNode, text: string): Edit[] => [
    replacing(source, { start: statement.start, end: start }, text),
  ];
  switch (statement.type) {
    case 'ImportDeclaration':
      return importsType(statement) ? [] : [replacing(source, statement, asRequires(statement))];
    case 'ExportAllDeclaration':
      return [replacing(source, statement, ';')];
    case 'ExportNamedDeclaration':
      return statement.declaration ? upTo(statement.declaration, '') : [replacing(source, statement, ';')];
    case 'ExportDefaultDeclaration': {
      const { declaration } = statement;
      if (declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id)
        return upTo(declaration, '');
      const keywords = /^export\s+default/.exec(source.slice(statement.start))?.[0] ?? '';
      const { start, end } = statement;
      return [
        replacing(source, { start, end: start + keywords.length }, 'module.exports ='),
        { start: end, end, text: ';' },
      ];
    }
    default:
      return [];
  }
}

/** The same code with `require` and no `export`, line for line. Throws acorn's error if it does not parse. */
export function withoutModuleSyntax(source: string): string {
  const edits = parseTyped(source).body.flatMap((statement) => editsFor(source, statement));
  return applyEdits(source, edits);
}

/** For `require('x').y`, the module `x` and the members `['y']`. */
export function requiredBy(
  node: AnyNode | null | undefined,
): { module: string; members: string[] } | undefined {
  if (node?.type === 'MemberExpression' && node.property.type === 'Identifier') {
    const owner = requiredBy(node.object);
    return owner && { ...owner, members: [...owner.members, node.property.name] };
  }
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier') return undefined;
  const [first] = node.arguments;
  return node.callee.name === 'require' && first?.type === 'Literal'
    ? { module: String(first.value).replace(/^node:/, ''), members: [] }
    : undefined;
}

export interface Helpers {
  code: string;
  names: string[];
  /** All but an imported `assert`, since the tests have one that counts. */
  shadowing: string[];
  /** Those that assert or throw, so that a call of one is a test. */
  checkers: string[];
}

/** Given code as a plain script. */
export function plainHelpers(helpers: string): Helpers {
  const code = withoutModuleSyntax(toJavaScript(helpers));
  const { body } = parseProgram(code);
  const textOf = ({ start, end }: AnyNode): string => code.slice(start, end);
  const names = body.flatMap(namesDeclaredBy);
  const imported = body.some(
    (node) =>
      node.type === 'VariableDeclaration' &&
      node.declarations.some(({ id, init }) => textOf(id) === 'assert' && requiredBy(init)),
  );
  return {
    ...{ code, names },
    shadowing: names.filter((name) => name !== 'assert' || !imported),
    checkers: body
      .filter((node) => /\bthrow\b|(?<!console\.)\bassert\b/.test(textOf(node)))
      .flatMap(namesDeclaredBy),
  };
}
