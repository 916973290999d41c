import type { AnyNode } from 'acorn';
import { base, fullAncestor, type RecursiveVisitors } from 'acorn-walk';
import { isFunction, namesBoundBy, namesDeclaredBy } from '../javascript-syntax.ts';

/** TypeScript's own nodes hold no variables, except that a cast and its like hold an expression. */
const WALKER = new Proxy(base, {
  get: (known, type: keyof typeof base) =>
    known[type] ??
    ((
      { expression }: { expression?: AnyNode },
      state: unknown,
      visit: (node: AnyNode, state: unknown) => void,
    ) => expression && visit(expression, state)),
}) as RecursiveVisitors<unknown>;

const isScope = (node: AnyNode): boolean =>
  isFunction(node) || /^(?:BlockStatement|For\w*Statement|SwitchStatement|StaticBlock)$/.test(node.type);

/** What a node binds for its own inside: its name and parameters. */
function boundInside(node: AnyNode): string[] {
  if (node.type === 'CatchClause') return namesBoundBy(node.param);
  if (node.type === 'ClassExpression') return namesBoundBy(node.id);
  return 'params' in node ? [node.id, ...node.params].flatMap(namesBoundBy) : [];
}

/** The variables under `root` that no function or block in it declares. A parameter or a local is none of them. */
export function freeNamesIn(root: AnyNode): Set<string> {
  const declared = new Map<AnyNode | undefined, string[][]>();
  const declare = (scope: AnyNode | undefined, names: string[]): void => {
    if (names.length > 0) (declared.get(scope) ?? declared.set(scope, []).get(scope))?.push(names);
  };
  fullAncestor(
    root,
    (node, _state, ancestors) => {
      declare(node, boundInside(node));
      if (!node.type.endsWith('Declaration')) return;
      const holds = node.type === 'VariableDeclaration' && node.kind === 'var' ? isFunction : isScope;
      declare(ancestors.slice(0, -1).findLast(holds), namesDeclaredBy(node));
    },
    WALKER,
  );
  const scopes = new Map<unknown, Set<string>>(
    [...declared].map(([scope, names]) => [scope, new Set(names.flat())]),
  );
  const free = new Set<string>();
  fullAncestor(
    root,
    (node, _state, ancestors) => {
      if (node.type === 'Identifier' && !ancestors.some((scope) => scopes.get(scope)?.has(node.name)))
        free.add(node.name);
    },
    WALKER,
  );
  return free;
}
