// Finds the code in a reply, which may be fenced or bare, among prose, a body alone, or cut off.
import { fencesIn, withoutThinking } from '../reply-text.ts';
import type { CodeProblem } from './problem.ts';
import { namesDeclaredBy, tryParse } from './syntax.ts';

const CODE_START = /^\s*(?:export |async |function[ *]|class |(?:const|let|var) [\w$[{]|\/[/*])/;
/** Each try parses the text again, so their number is bounded. */
const MAX_ENDS_TRIED = 40;

const declaredIn = (code: string): string[] => tryParse(code)?.body.flatMap(namesDeclaredBy) ?? [];

/** The longest run of lines that parses and holds the function: what follows it is prose, or cut off. */
function wholeProgram(text: string, name: string): string | undefined {
  if (declaredIn(text).includes(name)) return text.trim();
  const lines = text.split('\n');
  const start = lines.findIndex((line) => CODE_START.test(line));
  if (start < 0) return undefined;
  const ends = [...lines.keys()].filter(
    (end) => end >= start && /^(?:\S.*)?[};)]\s*$|^ {0,4}\};?\s*$/.test(lines[end] ?? ''),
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
  const opened = `${signature}\n${body.replace(/^\n+/, '').trimEnd()}`;
  const isBareBody = declaredIn(`${opened}\n}`).includes(name) && !tryParse(body);
  return isBareBody ? `${opened}\n}` : wholeProgram(opened, name);
}

/** Code that is not the function asked for is still returned, so that the check can say what is wrong with it. */
export function readCode(reply: string, problem: CodeProblem): string | undefined {
  const { name } = problem;
  // A string in bare code may hold a tag or a fence.
  if (declaredIn(reply).includes(name)) return reply.trim();
  const text = withoutThinking(reply).replace(/\r\n?/g, '\n');
  const fenced = fencesIn(text).map(({ code }) => code);

  // A later version corrects an earlier one.
  const programs = fenced.map((block) => wholeProgram(block, name));
  const last = programs.findLastIndex((program) => program !== undefined);
  if (last >= 0) {
    const program = programs[last] ?? '';
    const helpers = fenced.slice(0, last).filter((block) => {
      const names = declaredIn(block);
      return (
        names.some((own) => program.includes(`${own}(`)) &&
        tryParse(`${block}\n${program}`) &&
        !names.includes(name)
      );
    });
    return [...helpers.map((block) => block.trim()), program].join('\n\n');
  }
  const found = wholeProgram(text, name) ?? withSignature(fenced[0] ?? text, problem);
  if (found !== undefined) return found;
  const lines = text.split('\n');
  const start = lines.findIndex((line) => CODE_START.test(line));
  return (fenced[0] ?? (start < 0 ? '' : lines.slice(start).join('\n'))).trim() || undefined;
}
