// Strings that a query compares a column with, and that no cell of it holds.
import type { Options } from '../../search/options.ts';
import { type Database, runQuery } from './database.ts';
import { distinctValues, matchingCells, wordsOf } from './matching-cells.ts';
import { showMatches, showValue } from './prompts.ts';
import { isComparison, quotedName, sqlName, sqlValue, tokensOf, unquoted } from './syntax.ts';

interface Literal {
  column: string;
  text: string;
  operator: '=' | 'LIKE';
}

const MAX_LITERALS = 8;
const SIMILAR_CELLS = 2;

export function literalsIn(sql: string): Literal[] {
  const tokens = tokensOf(sql).map(({ text }) => text);
  const is = (at: number, word: string): boolean => tokens[at]?.toLowerCase() === word;
  const aliases = new Set(
    tokens.filter((_, at) => is(at - 1, 'as')).map((text) => unquoted(text).toLowerCase()),
  );
  const literals: Literal[] = [];
  for (const [at, token] of tokens.entries()) {
    const isList = is(at, 'in') && is(at + 1, '(');
    if (!isList && !isComparison(token)) continue;
    const start = is(at - 1, 'not') ? at - 2 : at - 1;
    const column = unquoted(tokens[start] ?? '');
    if (aliases.has(column.toLowerCase()) || is(start - 1, '||')) continue;
    for (let next = at + (isList ? 2 : 1); tokens[next]?.startsWith("'"); next += 2) {
      const text = unquoted(tokens[next] ?? '');
      // These change what the string means.
      const isPlain = text !== '' && !['||', 'collate', 'escape'].some((word) => is(next + 1, word));
      if (isPlain) literals.push({ column, text, operator: is(at, 'like') ? 'LIKE' : '=' });
      if (!isList || !is(next + 1, ',')) break;
    }
  }
  return literals;
}

/** Feedback on the first such string. `isSlip` says that the data has something like it. */
export async function unmatchedLiteral(
  database: Database,
  sql: string,
  options: Options,
): Promise<{ feedback: string; isSlip: boolean } | undefined> {
  const { tables } = database;
  for (const { column, text, operator } of literalsIn(sql).slice(0, MAX_LITERALS)) {
    const isNamed = ({ name }: { name: string }): boolean => name.toLowerCase() === column.toLowerCase();
    const owners = tables.filter(({ columns }) => columns.some(isNamed));
    const [owner] = owners;
    if (!owner) continue;
    const condition = `${quotedName(column)} ${operator} ${sqlValue(text)}`;
    const searches = owners.map(({ name }) => `SELECT 1 FROM ${quotedName(name)} WHERE ${condition}`);
    const found = await runQuery(database, `${searches.join(' UNION ALL ')} LIMIT 1`, options);
    if ('error' in found || found.rows.length > 0) continue;
    const similar = matchingCells(tables, text, SIMILAR_CELLS);
    const at = owner.columns.findIndex(isNamed);
    const examples = distinctValues(owner, at)
      .slice(0, 3)
      .map((value) => showValue(value, 24));
    const hint =
      similar.length > 0
        ? `The data has ${showMatches(similar, tables)}.`
        : `It holds values such as ${examples.join(', ') || 'NULL'}.`;
    const sought = wordsOf(text);
    const isSlip = similar.some(
      ({ cell, isPattern }) => !isPattern && sought.every((word) => wordsOf(cell).includes(word)),
    );
    return { feedback: `No cell of ${sqlName(column)} matches ${showValue(text)}. ${hint}`, isSlip };
  }
  return undefined;
}
