// An answer as code to copy, which behaves as the answer did in its check.
import { RegExpSyntaxError, RegExpValidator } from '@eslint-community/regexpp';
import type { CheckContext } from '../../check-context.ts';
import type { Snippet } from '../../tryout.ts';
import { checkedPattern } from '../checked-pattern.ts';
import type { Extraction } from '../extract/extraction.ts';
import type { Replacement } from '../extract/replacement.ts';
import { isNumber } from '../extract/stated-groups.ts';
import type { RegexProblem } from '../problem.ts';
import { escapeSlashes } from '../reply.ts';
import { pythonCode } from './python.ts';
import { NoEquivalent } from './shape.ts';

/** The parser recurses, and runs outside the sandbox. */
const MAX_SOURCE = 2000;
const LANGUAGES = { JavaScript: javascriptCode, Python: pythonCode };

function javascriptCode({ source, flags, template }: Replacement, extraction?: Extraction): string {
  const body = escapeSlashes(source).replace(/\\?([\n\r\u2028\u2029])|\\[^]/g, (found, lineBreak?: string) =>
    lineBreak ? `\\u${lineBreak.charCodeAt(0).toString(16).padStart(4, '0')}` : found,
  );
  const literal = `/${body}/${extraction?.kind === 'replacements' ? 'g' : ''}${flags}`;
  new RegExpValidator().validateLiteral(literal);
  const code = (name: string, result: string): string =>
    `const PATTERN = ${literal};\n\nfunction ${name}(text) {\n  return ${result};\n}\n`;
  if (!extraction) return code('matches', 'PATTERN.test(text)');
  if (extraction.kind === 'replacements')
    return code('replace', `text.replace(PATTERN, ${JSON.stringify(template)})`);
  return code('extract', `PATTERN.exec(text)?.${extraction.names.some(isNumber) ? 'slice(1)' : 'groups'}`);
}

export function snippetsOf(problem: RegexProblem, answer: string, context: CheckContext): Snippet[] {
  const pattern = checkedPattern(problem, answer, context);
  return Object.entries(LANGUAGES).map(([language, write]) => {
    if (pattern.source.length > MAX_SOURCE)
      return { language, unavailable: 'A pattern of more than 2,000 characters is not rewritten.' };
    try {
      return { language, code: write(pattern, problem.extraction) };
    } catch (error) {
      if (error instanceof RegExpSyntaxError)
        return { language, unavailable: `The pattern is not valid. ${error.message}` };
      if (!(error instanceof NoEquivalent)) throw error;
      return { language, unavailable: `Python's re module has no exact equivalent of ${error.message}.` };
    }
  });
}
