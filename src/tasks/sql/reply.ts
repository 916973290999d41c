// Finds the query in a model's reply.
import type { EarlyStop } from '../../search/world.ts';
import { endsInClosedFence, fencesIn, GAP_AFTER_FENCE, PROSE_AFTER_FENCE } from '../reply-text.ts';
import { tokensOf } from './syntax.ts';

const QUERY = String.raw`select\b(?! the )|with\s{1,20}(?:recursive\s{1,20})?(?:"[^"]{1,80}"|\S{1,80})(?: ?\([^()]{0,200}\))?\s{1,9}as\b`;
/** Other statements are read too, so that the check can say what is wrong with them. */
const OTHER = String.raw`(?:insert|replace) into\b|delete from\b|update \S{1,80} set\b|(?:drop|create|alter) (?:table|view|index)\b|(?:pragma|attach|vacuum)\b`;
const STARTS_QUERY = new RegExp(`^(?:${QUERY})`, 'i');
const STARTS_STATEMENT = new RegExp(`^(?:${QUERY}|${OTHER})`, 'i');
const LINE_OF_SQL = new RegExp(String.raw`^[ \t]*(?:(?:sql|query|answer): ?)?(?=${QUERY}|${OTHER})`, 'im');
/** In a sentence, only capitals tell SQL from English. */
const IN_PROSE = /(`?)(?=\bSELECT |\bWITH \w{1,80} AS\b)/;
const PROSE_LINE =
  /\n(?:(?:This|The|Here|It|Note|Explanation|Answer|Result|Output|Question)(?::| [a-z]+ [a-z])|\*\*|```)/;

function withoutLeadingComments(code: string): string {
  const [first] = tokensOf(code);
  return first ? code.slice(first.end - first.text.length) : '';
}

function sqlIn(reply: string): string | undefined {
  const blocks = fencesIn(reply).map((code) => withoutLeadingComments(code.replace(/^sql(?:ite)? /i, '')));
  const block = blocks.find((code) => STARTS_QUERY.test(code));
  if (block !== undefined) return block;
  const start = LINE_OF_SQL.exec(reply) ?? IN_PROSE.exec(reply);
  if (!start) return undefined;
  const rest = reply.slice(start.index + start[0].length);
  return rest.split(start[1] ? '`' : PROSE_LINE, 1)[0];
}

function findQuery(reply: string): { query: string; isClosed: boolean } | undefined {
  const sql = sqlIn(reply)?.trim();
  if (!sql) return undefined;
  const semicolon = tokensOf(sql).find(({ text }) => text === ';');
  if (!semicolon) return { query: sql, isClosed: false };
  const isFollowed = STARTS_STATEMENT.test(withoutLeadingComments(sql.slice(semicolon.end)));
  return { query: isFollowed ? sql : sql.slice(0, semicolon.end - 1).trimEnd(), isClosed: true };
}

export const readQuery = (reply: string): string | undefined => findQuery(reply)?.query;

export const QUERY_STOP: EarlyStop = {
  endMarks: [GAP_AFTER_FENCE, ';\n\n', ...PROSE_AFTER_FENCE],
  isWhole(lines) {
    const found = findQuery(lines);
    return (
      found !== undefined && STARTS_QUERY.test(found.query) && (found.isClosed || endsInClosedFence(lines))
    );
  },
};
