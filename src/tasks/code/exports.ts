// A function that was pasted from a module goes back into it, so its fix has the same imports and exports.
import type { AnyNode } from 'acorn';
import { applyEdits, type Edit, namesDeclaredBy } from '../javascript-syntax.ts';
import { freeNamesIn } from './free-names.ts';
import type { CodeProblem } from './problem.ts';
import { parseTyped, typeNameOf } from './typescript.ts';

const namesOf = (node: AnyNode): string[] => [typeNameOf(node) ?? namesDeclaredBy(node)].flat();

/** The script as a module, if the function was exported. One that requires a module of its own stays a script. */
export function withExports(script: string, { name, helpers, exported }: CodeProblem): string {
  if (!exported) return script;
  const given = new Map(
    parseTyped(helpers).body.flatMap((node) => namesOf(node).map((each) => [each, node])),
  );
  const imports = new Set<string>();
  const edits = parseTyped(script).body.flatMap((node): Edit[] => {
    const { start, end } = node;
    const [own = ''] = namesOf(node);
    const model = given.get(own);
    if (own === name && exported.includes('default') && node.type === 'VariableDeclaration')
      return [{ start: script.length, end: script.length, text: `\n\nexport default ${name};` }];
    if (own === name) return [{ start, end: start, text: exported }];
    if (model?.type === 'ExportNamedDeclaration') return [{ start, end: start, text: 'export ' }];
    if (model?.type !== 'ImportDeclaration') return [];
    imports.add(helpers.slice(model.start, model.end));
    return [{ start, end, text: '' }];
  });
  const module = [[...imports].join('\n'), applyEdits(script, edits).trim()].filter(Boolean).join('\n\n');
  return freeNamesIn(parseTyped(module)).has('require') ? script : module;
}
