// Follows results through the tests, by the names of variables, to see which of them reach an assertion.
import type { AnyNode, Program } from 'acorn';
import { ancestor, fullAncestor } from 'acorn-walk';
import { isComparison, isEqualityCall } from './claims.ts';
import { isFunction, namesBoundBy, namesDeclaredBy } from '../javascript-syntax.ts';
import type { TestCalls } from './test-calls.ts';
import { declaredAnywhere, isPrint } from './test-lint.ts';

/** A statement, an assertion, a declared test or a print, without the others that lie within it. */
export interface Unit {
  node: AnyNode;
  parent?: Unit;
  /** The function that it stands in. */
  owner?: AnyNode;
  reads: Set<string>;
  /** The variables that it declares, and those that it changes. */
  declares: string[];
  changes: string[];
  compares?: boolean;
  /** The statements within it that return from its function, or leave its loop. */
  jumps: Unit[];
}

export interface Flow {
  units: ReadonlyMap<AnyNode | undefined, Unit>;
  /** By name, the units that read it. */
  readers: ReadonlyMap<string, Unit[]>;
  /** The function's own name, and every name whose value may depend on it. */
  derived: ReadonlySet<unknown>;
  /** The units and the names of functions that hold an assertion, or call one that does. */
  asserting: ReadonlySet<unknown>;
  /** The units and names on which some assertion depends. */
  checked: ReadonlySet<unknown>;
}

const STATEMENT = /^(?!Block).*(?:Statement|Declaration)$/;
const LOOP = /^(?:For\w*|While|DoWhile|Switch)Statement$/;
const CHANGING = /^(?:push|unshift|splice|set|add|delete|fill|assign)$/;

/** The variable at the start of `a.b[c].d()`. */
export function rootOf(node: AnyNode): string | undefined {
  let link = node;
  while (link.type === 'MemberExpression' || link.type === 'CallExpression')
    link = link.type === 'CallExpression' ? link.callee : link.object;
  return link.type === 'Identifier' ? link.name : undefined;
}

function changedBy(node: AnyNode): (string | undefined)[] {
  if (node.type === 'UpdateExpression') return [rootOf(node.argument)];
  if (node.type === 'AssignmentExpression') return [rootOf(node.left), ...namesBoundBy(node.left)];
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  const { object, property } = node.callee;
  if (property.type !== 'Identifier' || !CHANGING.test(property.name)) return [];
  return [rootOf(property.name === 'assign' ? (node.arguments[0] ?? object) : object)];
}

/** As in `console.log(sum, 'should be 4')`. */
const statesExpectation = (node: AnyNode): boolean =>
  node.type === 'Literal' && /\b(?:should|expected)\b/i.test(String(node.value));

/** Whether a `throw` gets out of its function. */
function escapes(ancestors: AnyNode[]): boolean {
  const own = ancestors.slice(ancestors.findLastIndex(isFunction) + 1);
  return !own.some((node, at) => node.type === 'TryStatement' && node.handler && own[at + 1] === node.block);
}

class Graph {
  private readonly links = new Map<unknown, unknown[]>();

  link(from: unknown, to: unknown): void {
    if (!this.links.has(from)) this.links.set(from, []);
    this.links.get(from)?.push(to);
  }

  reachedFrom(first: Iterable<unknown>): Set<unknown> {
    const reached = new Set(first);
    // A set's loop also visits what is added on the way.
    for (const from of reached) for (const to of this.links.get(from) ?? []) reached.add(to);
    return reached;
  }
}

function findUnits(program: Program, calls: TestCalls): { units: Map<AnyNode, Unit>; assertions: Unit[] } {
  const units = new Map<AnyNode, Unit>();
  const assertions: Unit[] = [];
  const isUnit = (node: AnyNode): boolean => STATEMENT.test(node.type) || calls.has(node) || isPrint(node);

  /** The innermost unit among the first `count` ancestors. */
  function unitOf(ancestors: AnyNode[], count = ancestors.length): Unit | undefined {
    let at = count - 1;
    while (at >= 0 && !isUnit(ancestors[at] as AnyNode)) at--;
    const node = ancestors[at];
    if (!node) return undefined;
    if (!units.has(node)) {
      const [parent, owner] = [unitOf(ancestors, at), ancestors.slice(0, at).findLast(isFunction)];
      units.set(node, {
        node,
        parent,
        owner,
        reads: new Set(),
        declares: namesDeclaredBy(node),
        changes: [],
        jumps: [],
      });
    }
    return units.get(node);
  }

  ancestor(program, {
    Identifier: ({ name }, _state, ancestors) => void unitOf(ancestors)?.reads.add(name),
  });
  fullAncestor(program, (node, _state, ancestors) => {
    const unit = unitOf(ancestors);
    if (!unit) return;
    unit.changes.push(...changedBy(node).filter((name) => name !== undefined));
    unit.compares ||= isComparison(node) || isEqualityCall(node) || statesExpectation(node);
    if (node.type === 'ForOfStatement' || node.type === 'ForInStatement')
      unit.changes.push(
        ...(node.left.type === 'VariableDeclaration' ? namesDeclaredBy(node.left) : namesBoundBy(node.left)),
      );
    if (calls.get(node)?.kind === 'assertion' || (node.type === 'ThrowStatement' && escapes(ancestors)))
      assertions.push(unit);
    const leaves = node.type === 'ReturnStatement' || node.type === 'YieldExpression';
    if (leaves || node.type === 'BreakStatement' || node.type === 'ContinueStatement') {
      const target = ancestors.findLastIndex((each) => (leaves ? isFunction(each) : LOOP.test(each.type)));
      unitOf(ancestors, target + 1)?.jumps.push(unit);
    }
  });
  return { units, assertions };
}

export const unitsAround = ({ parent }: Unit): Unit[] => (parent ? [parent, ...unitsAround(parent)] : []);

export function followResults(program: Program, calls: TestCalls, name: string): Flow {
  const { units, assertions } = findUnits(program, calls);
  const [deriving, holding, needing] = [new Graph(), new Graph(), new Graph()];
  const readers = new Map<string, Unit[]>();
  const locals = new Map(
    [...units.values()].flatMap((unit) =>
      unit.declares.length > 0 ? [[unit, declaredAnywhere(unit.node)] as const] : [],
    ),
  );

  for (const unit of units.values()) {
    const { parent, reads, declares, changes } = unit;
    const around = unitsAround(unit).filter((outer) => outer.declares.length > 0);
    for (const read of reads) {
      if (!readers.has(read)) readers.set(read, []);
      readers.get(read)?.push(unit);
      for (const graph of [deriving, holding]) graph.link(read, unit);
      needing.link(unit, read);
      needing.link(`calls of ${read}`, unit);
    }
    for (const written of [...declares, ...changes]) {
      deriving.link(unit, written);
      needing.link(written, unit);
    }
    for (const outer of around) {
      for (const declared of outer.declares) deriving.link(unit, declared);
      // A function that changes a variable outside it is called for that.
      for (const changed of changes.filter((each) => !locals.get(outer)?.has(each)))
        for (const declared of outer.declares) needing.link(changed, `calls of ${declared}`);
    }
    for (const declared of declares) holding.link(unit, declared);
    for (const jump of unit.jumps) needing.link(unit, jump);
    deriving.link(parent, unit);
    if (parent) for (const graph of [holding, needing]) graph.link(unit, parent);
  }
  const asserting = holding.reachedFrom(assertions);
  const checked = needing.reachedFrom([...asserting].filter((each) => typeof each !== 'string'));
  return { units, readers, asserting, checked, derived: deriving.reachedFrom([name]) };
}
