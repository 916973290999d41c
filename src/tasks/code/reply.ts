// Finds the code in a reply, which may be fenced or bare, among prose, a body alone, or cut off.
import { fencesIn, withoutThinking } from '../reply-text.ts';
import { findHeader, isUnwritten } from './header.ts';
import type { CodeProblem } from './problem.ts';
import { namesDeclaredBy } from '../javascript-syntax.ts';
import { standalone } from './standalone.ts';
import { typedAsAsked } from './typed-answer.ts';
import { tryTyped, typeNameOf } from './typescript.ts';

// Prose may start with "function" or "let" too.
const CODE_START =
  /^\s*(?:export |async |function[ *]+[^\s(*<]* ?[(<]|class |(?:interface|enum|type) \w+ ?[{<=]|interface \w+ extends |(?:const|let|var) (?:[[{]|[^\s=,;:]+ ?(?:[=,;:]|$))|\/[/*])/;
const INLINE_START = /(?:: |`(?:\w+ )?)(?=(?:async )?function \w|const \w)/;
/** Each try parses the text again, so their number is bounded. */
const MAX_ENDS_TRIED = 40;

const declaredIn = (code: string): string[] =>
  tryTyped(code)?.body.flatMap((node) => typeNameOf(node) ?? namesDeclaredBy(node)) ?? [];

/** A closing mark, or a one-line arrow function that the next line does not continue. */
const mayEnd = (line: string, next: string): boolean =>
  /^(?:\S.*)?[};)]\s*$|^ {0,4}\};?\s*$/.test(line) || (/^const .*=>/.test(line) && !/^\s+\S/.test(next));

/** The longest run of lines that parses and holds the function: what follows it is prose, or cut off. */
function wholeProgram(text: string, name: string): string | undefined {
  if (declaredIn(text).includes(name)) return text.trim();
  const lines = text.split('\n');
  const start = lines.findIndex((line) => CODE_START.test(line));
  if (start < 0) return undefined;
  const ends = [...lines.keys()].filter(
    (end) => end >= start && mayEnd(lines[end] ?? '', lines[end + 1] ?? ''),
  );
  for (const end of ends.slice(0, MAX_ENDS_TRIED).reverse()) {
    const code = lines.slice(start, end + 1).join('\n');
    if (declaredIn(code).includes(name)) return code.trim();
  }
  return undefined;
}

/** For a reply that goes on from the signature, with or without the closing brace. */
function withSignature(body: string, { signature, name }: CodeProblem): string | undefined {
  if (!/\breturn\b/.test(body)) return undefined;
  const opened = `${signature}\n${body.replace(/^\n*(?:[A-Z].*:\n+)?/, '').trimEnd()}`;
  const isBareBody = declaredIn(`${opened}\n}`).includes(name) && !tryTyped(body);
  return isBareBody ? `${opened}\n}` : wholeProgram(opened, name);
}

/** For code that starts in mid-line, after "Here it is:" or a backtick. */
function inlineProgram(text: string, name: string): string | undefined {
  const found = INLINE_START.exec(text);
  const rest = found ? text.slice(found.index + found[0].length) : '';
  return wholeProgram(rest, name) ?? wholeProgram(rest.split('`', 1)[0] ?? '', name);
}

/** Adds the other blocks that declare something the program names, unless they are examples of its use. */
function withHelpers(program: string, blocks: string[], name: string): string {
  const words = new Set(program.match(/[\p{ID_Continue}$]+/gu));
  const taken = new Set(declaredIn(program));
  const helpers = blocks.filter((block) => {
    const names = block.includes(`${name}(`) ? [] : declaredIn(block);
    const helps = names.some((own) => words.has(own)) && !names.some((own) => taken.has(own));
    for (const own of helps ? names : []) taken.add(own);
    return helps;
  });
  return [...helpers.map((block) => block.trim()), program].join('\n\n');
}

function isStub(program: string, name: string): boolean {
  const header = findHeader(program);
  return header?.name === name && header.body !== undefined && isUnwritten(header);
}

/** Whether the reply has the function itself, and not just its signature, its body or a use of it. */
export function writesFunction(reply: string, name: string): boolean {
  return [...fencesIn(reply), reply].some((text) => {
    const program = wholeProgram(text, name);
    return program !== undefined && !isStub(program, name);
  });
}

function findCode(reply: string, problem: CodeProblem): string | undefined {
  const { name } = problem;
  // A string in bare code may hold a tag or a fence.
  if (declaredIn(reply).includes(name)) return reply.trim();
  const text = withoutThinking(reply).replace(/\r\n?/g, '\n');
  const fenced = fencesIn(text);

  // A later version corrects an earlier one, but the empty signature quoted again does not.
  const programs = fenced.flatMap((block) => wholeProgram(block, name) ?? []);
  const program = programs.findLast((each) => !isStub(each, name)) ?? programs.at(-1);
  if (program !== undefined) return withHelpers(program, fenced, name);

  const lines = text.split('\n');
  const start = lines.findIndex((line) => CODE_START.test(line));
  const bare = start < 0 ? '' : lines.slice(start).join('\n');
  const found =
    wholeProgram(text, name) ??
    withSignature(fenced.find((block) => /\breturn\b/.test(block)) ?? fenced[0] ?? text, problem) ??
    inlineProgram(text, name) ??
    // Prose may follow the last brace.
    wholeProgram(bare.slice(0, bare.lastIndexOf('}') + 1), name);
  return found ?? ((fenced[0] ?? bare).trim() || undefined);
}

/** Code that is not the function asked for is still returned, so that the check can say what is wrong with it. */
export function readCode(reply: string, problem: CodeProblem): string | undefined {
  const code = findCode(reply, problem);
  return code && standalone(typedAsAsked(code, problem), problem);
}
