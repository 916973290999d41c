// Conditions that run without error, but cannot mean what the question does.
import { literalsIn } from './literals.ts';
import { distinctValues, wordsOf } from './matching-cells.ts';
import type { SqlProblem } from './problem.ts';
import { showValue } from './prompts.ts';
import { outerTokens, sqlName, type Token, tokensOf, unquoted } from './syntax.ts';

const equalsIn = (sql: string): ReturnType<typeof literalsIn> =>
  literalsIn(sql).filter(({ operator }) => operator === '=');

/** Why a query could not but find nothing. */
export function contradiction(sql: string): string | undefined {
  const tokens = outerTokens(sql);
  if (tokens.some((token) => /^(?:or|not|case|union|intersect|except|join)$/.test(token))) return undefined;
  const pinned = tokens.filter((_, at) => tokens[at + 1] === '=' && tokens[at + 2]?.startsWith("'"));
  const nameOf = (token: string): string =>
    sqlName(equalsIn(sql).find(({ column }) => column.toLowerCase() === unquoted(token))?.column ?? token);
  const twice = pinned.find((token, at) => pinned.indexOf(token) < at);
  if (twice) return `No row has two values of ${nameOf(twice)} at once. Use IN to take both rows.`;
  const [, selected = '', next] = tokens;
  if (next === 'from' && pinned.includes(selected))
    return `It could only give back the ${nameOf(selected)} that it looks for. Leave out that condition.`;
  return undefined;
}

/** Asked about Ireland, a model takes the one cell that it was shown, "Cork, Ireland", and misses the others. */
export function tooNarrow(sql: string, { question, database }: SqlProblem): string | undefined {
  const asked = new Set(wordsOf(question));
  const literals = literalsIn(sql);
  for (const { column, text } of equalsIn(sql)) {
    const words = wordsOf(text);
    const shared = words.filter((word) => asked.has(word));
    const [word] = shared;
    if (word === undefined || shared.length === words.length) continue;
    const cells = database.tables.flatMap((table) => {
      const at = table.columns.findIndex(({ name }) => name.toLowerCase() === column.toLowerCase());
      return table.columns[at]?.type === 'TEXT' ? distinctValues(table, at).map(String) : [];
    });
    const fitsAsWell = (cell: string): boolean =>
      cell.toLowerCase().includes(word) && shared.every((each) => wordsOf(cell).includes(each));
    // A word that every cell has, as in "Room 2", tells nothing.
    if (cells.every(fitsAsWell)) continue;
    const missed = cells.find((cell) => literals.every((each) => each.text !== cell) && fitsAsWell(cell));
    if (missed !== undefined)
      return `${showValue(missed)} fits the question as well. Use ${sqlName(column)} LIKE ${showValue(`%${shared.join('%')}%`)}.`;
  }
  return undefined;
}

const BOUND = String.raw`(?:over|above|under|below|(?:more|less) than|at (?:least|most)) \W?\d`;
const BOUNDS_A_GROUP = new RegExp(
  String.raw`\bwhose [\w ]{1,40}s (total|add up to|average) ${BOUND}|\b${BOUND}[^?]{0,30} (in total|altogether|on average)\b`,
  'i',
);

/** Asked whose orders total over 100, a model looks for single orders over 100. A column may hold the total already. */
export function boundsSingleRows(sql: string, { question }: SqlProblem): string | undefined {
  const [, verb, adverb] = BOUNDS_A_GROUP.exec(question) ?? [];
  const words = verb ?? adverb;
  const sums = ({ text }: Token): boolean =>
    !text.startsWith("'") && /^(?:sum|avg|count|group|\+)$|total|average/i.test(text);
  if (words === undefined || tokensOf(sql).some(sums)) return undefined;
  const aggregate = /average/i.test(words) ? 'AVG' : 'SUM';
  return `It tests single rows, but the question says "${words}". Use GROUP BY with HAVING ${aggregate}(…).`;
}
