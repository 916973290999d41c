// Which assertions have to run, so that a test is not passed by never being reached.
import type { AnyNode, BlockStatement } from 'acorn';
import { calleeOf, isFunction, namesBoundBy, namesIn, pathOf } from '../javascript-syntax.ts';
import type { Assertion } from './test-calls.ts';
import type { Flow, Unit } from './test-flow.ts';

const BRANCH = /^(?:If|Switch)Statement$|^(?:Conditional|Logical)Expression$/;
const CONDITIONAL = /^(?:If|Try|Switch|For\w*|While|DoWhile)Statement$|^(?:Conditional|Logical)Expression$/;

const methodOf = (call: AnyNode | undefined): string =>
  call?.type === 'CallExpression' && call.callee.type === 'MemberExpression'
    ? pathOf(call.callee.property).join()
    : '';

/** Such an assertion about an error says that there should be none. */
const wantsNothing = ({ method, values: [subject], negated }: Assertion): boolean =>
  (method === 'ok' && subject?.type === 'UnaryExpression' && subject.argument.type === 'Identifier') ||
  (/^(?:ifError|toBeUndefined|toBeNull|toBeFalsy)$/.test(method) && !negated);

/** `ancestors` end in the assertion. A guard stands in the condition of its `if`, and not under it. */
const placeOf = (ancestors: AnyNode[], { method }: Assertion): AnyNode[] =>
  ancestors.slice(
    0,
    /^(?:never|guard)$/.test(method) ? ancestors.findLastIndex(({ type }) => type === 'IfStatement') : -1,
  );

/** Whether it is the answer's fault if the assertion does not run: it never called back, or threw, or did not. */
export function isAwaited(ancestors: AnyNode[], assertion: Assertion, flow: Flow, name: string): boolean {
  const place = placeOf(ancestors, assertion);
  const [gate, ...others] = place.filter(({ type }) => CONDITIONAL.test(type));
  const [subject] = assertion.values;
  const names = subject ? [...namesIn(subject)] : [];
  const examines = (error: string[]): boolean =>
    names.some((each) => error.includes(each)) && !wantsNothing(assertion);
  // A `throw` that its own `catch` hears still says what is expected.
  const assertsIn = ({ body }: BlockStatement): boolean =>
    body.some(
      (statement) => statement.type === 'ThrowStatement' || flow.asserting.has(flow.units.get(statement)),
    );
  if (assertion.method === 'fail' || others.length > 0) return false;
  if (gate?.type === 'TryStatement' && gate.handler) {
    const { block, handler } = gate;
    if (place.includes(handler)) return examines(namesBoundBy(handler.param)) && !assertsIn(block);
    return names.some((each) => flow.derived.has(each)) && !assertsIn(handler.body);
  }

  const at = place.findLastIndex(isFunction);
  const [call, callback] = [place[at - 1], place[at]];
  if (gate || call?.type !== 'CallExpression' || !callback || !('params' in callback)) return false;
  if (methodOf(call) === 'then') return call.arguments[0] === callback;
  if (methodOf(call) !== 'catch') return calleeOf(call) === name;
  const promise = call.callee.type === 'MemberExpression' ? call.callee.object : undefined;
  return calleeOf(promise) === name && examines(callback.params.flatMap(namesBoundBy));
}

/** Whether it is the tests' own fault if the assertion does not run, since no answer has a say in that. */
export function isCertain(ancestors: AnyNode[], assertion: Assertion, flow: Flow): boolean {
  const { units, derived, readers } = flow;
  const node = ancestors.at(-1) as AnyNode;
  const place = placeOf(ancestors, assertion);
  const reads = [...(units.get(node)?.reads ?? [])];
  const usesResult = (unit: Unit, except: string[] = []): boolean =>
    [...unit.reads].some((each) => derived.has(each) && !except.includes(each));
  // A branch on the cases of a table may rightly never be taken.
  const runsOnce = !place.some(
    (each) => /^(?:For|While|Do)/.test(each.type) || ('params' in each && each.params.length > 0),
  );

  function letsThrough(gate: AnyNode): boolean {
    if (gate.type === 'TryStatement') return false;
    if (BRANCH.test(gate.type) && (gate.type !== 'IfStatement' || gate.alternate || !runsOnce)) return false;
    const unit = units.get(gate);
    if (!unit) return true;
    const isLeftEarly = unit.jumps.some((jump) => jump.node.end <= node.start && jump.parent !== unit);
    const isCalledPlainly = unit.declares
      .flatMap((each) => readers.get(each) ?? [])
      .every((reader) => !reader.parent && !usesResult(reader, [...unit.declares, ...reader.changes]));
    return !usesResult(unit) && !isLeftEarly && isCalledPlainly;
  }

  return assertion.method !== 'fail' && reads.some((each) => derived.has(each)) && place.every(letsThrough);
}
