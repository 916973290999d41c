// Lists the tests, and turns the forms that are not Python into Python, line for line.
import { InputError, quote } from '../../errors.ts';
import type { ListedTest } from '../layout.ts';
import { type PythonProblem, wordsOf } from './problem.ts';
import { dedent, functionIn, type Line, linesOf, masked, outerIndex } from './source.ts';

export interface Tests {
  /** As the user wrote them. */
  source: string;
  python: string;
  listed: ListedTest[];
}

export const RAISES = /^(?:raises?|throws?|an error)(?: +([\w.]+))?$/i;
const ASSERTION =
  /^(?:assert\b(?! +True *(?:,|$))|raise (?:AssertionError|Exception)\b|pytest\.fail\(|(?:with +)?(?:self\.assert|(?:pytest\.)?raises\())/;
const KEYWORD =
  /^(?:if|elif|else|for|while|with|def|async|class|return|raise|try|except|assert|lambda|yield)\b/;
const COMPARISON = ['==', '!=', '<', '>', ' is ', ' in '];
const VALUE = /^(?:[-+]?[\d.]+(?:e-?\d+)?|True|False|None|"+|[[({].*[\])}])$/;
/** What may stand between the `#` and the result. */
const RESULT_MARK =
  /^(?:=>|->|(?:should (?:be|return|print|give)|returns|prints|gives|expected|output|result)\b:?)/i;
const PROMPT = /^\s*>>>/;

export function brokenTest(source: string, line: number, reason: string): InputError {
  const text = source.split('\n')[line - 1]?.trim();
  return new InputError(
    text
      ? `The test on line ${line}, ${quote(text)}, cannot be used: ${reason}.`
      : `A test cannot be used: ${reason}.`,
  );
}

/** A call and its result, with an arrow between them or with the result in a comment. One that cannot be read is empty. */
function pairIn({ text, code }: Line, name: string): [string, string] | undefined {
  if (KEYWORD.test(code.trim())) return undefined;
  const end = code.trimEnd().length;
  const [arrow = -1] = ['=>', '->'].map((mark) => outerIndex(code, mark)).filter((at) => at >= 0);
  if (arrow >= 0) return [text.slice(0, arrow).trim(), text.slice(arrow + 2, end).trim()];
  const [, printed, call = printed] = /^print\((.*)\)$|^(.*\))$/s.exec(text.slice(0, end).trim()) ?? [];
  const comment = text.slice(end).replace(/^[\s#]+/, '');
  if (!call?.startsWith(`${name}(`)) return undefined;
  const mark = RESULT_MARK.exec(comment)?.[0] ?? '';
  const result = comment
    .slice(mark.length)
    .replace(/^should (?=raise)/i, '')
    .trim();
  if (mark.endsWith('>') || VALUE.test(masked(result).trim()) || RAISES.test(result)) return [call, result];
  return mark !== '' || /^(?:[-\d[({"']|raise)/.test(result) ? [call, ''] : undefined;
}

function assertionOf(
  [given, result]: [string, string],
  { name, header }: PythonProblem,
  helpers: Set<string>,
): string {
  const isBracketed = given.startsWith('(') && given.endsWith(')') && outerIndex(masked(given), ',') < 0;
  const isCall = masked(given).includes(`${name}(`) || helpers.has(functionIn(`def ${given}`) ?? '');
  const call = isCall ? given : `${name}${isBracketed ? given : `(${given})`}`;
  const subject = /^async /m.test(header) ? `__settled__(${call.replace(/^await /, '')})` : call;
  const raised = RAISES.exec(result);
  if (raised) return `with __raises__(${raised[1] ?? 'Exception'}): ${subject}`;
  return `assert (${subject}) == (${result})`;
}

function isComparison(code: string): boolean {
  const inner = /^print\((.*)\)$/s.exec(code)?.[1] ?? code;
  return (
    !KEYWORD.test(inner) &&
    !/^[\w, .[\]]+=[^=]/.test(inner) &&
    COMPARISON.some((mark) => outerIndex(inner, mark) > 0)
  );
}

function examplesIn(text: string, firstLine?: number): ListedTest[] {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.flatMap((line, at) => {
    const [source, next = ''] = [line.slice(3).trim(), lines[at + 1]];
    const wanted = PROMPT.test(next) ? '' : next;
    if (!PROMPT.test(line) || !(wanted || isComparison(masked(source)) || ASSERTION.test(source))) return [];
    return { text: wanted ? `${source} => ${wanted}` : source, line: firstLine && firstLine + at };
  });
}

/** Each block of doctests becomes one call. Its output is not Python, so it is found by physical lines. */
function withoutDoctests(source: string, name: string, listed: ListedTest[]): string {
  const lines = source.split('\n');
  const endsBlock = (line: string): boolean =>
    line.trim() === '' ||
    /^(?:assert |def |class |with |import |from |@)/.test(line) ||
    (line.startsWith(`${name}(`) && line.includes('=>'));
  let quotes = 0;
  for (let start = 0; start < lines.length; start++) {
    if (!PROMPT.test(lines[start] ?? '')) {
      quotes += lines[start]?.match(/"""|'''/g)?.length ?? 0;
      continue;
    }
    let end = start + 1;
    while (end < lines.length && !endsBlock(lines[end] ?? '')) end++;
    if (quotes % 2 === 1)
      throw brokenTest(source, start + 1, 'a doctest within a string would never run. Remove the quotes');
    const block = dedent(lines.slice(start, end).join('\n'));
    listed.push(...examplesIn(block, start + 1));
    lines.fill('', start, end);
    lines[start] = `__doctest__(${JSON.stringify(block)}, ${start + 1})`;
  }
  return lines.join('\n');
}

/** `hidden` stands in for all of the problem's own tests. Throws an `InputError` to refuse a pair. */
export function readTests(problem: PythonProblem, hidden?: string): Tests {
  const source = hidden ?? problem.tests;
  const listed: ListedTest[] = [];
  const helpers = new Set(linesOf(problem.helpers).flatMap(({ code }) => functionIn(code) ?? []));
  const lines = linesOf(withoutDoctests(source, problem.name, listed)).map((line) => {
    const [code, pair] = [line.code.trim(), pairIn(line, problem.name)];
    const afterColon = KEYWORD.test(code) ? code.slice(outerIndex(code, ':') + 1).trim() : '';
    if (pair || ASSERTION.test(code) || ASSERTION.test(afterColon) || isComparison(code))
      listed.push({ line: line.number, text: line.text.trim() });
    if (!pair) return line.text;
    if (pair[1] === '') throw brokenTest(source, line.number, 'it has no result that is a Python value');
    return line.text.slice(0, line.indent) + assertionOf(pair, problem, helpers);
  });
  listed.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const documented = hidden === undefined ? examplesIn(wordsOf(problem.docstring)) : [];
  if (documented.length > 0) lines.push(`__doctest__(${problem.docstring.trim()}\n, 0)`);
  return { source, python: lines.join('\n'), listed: [...documented, ...listed] };
}
