// A quoted cell comes first, since its lines may begin with anything.
const QUOTED_CELL = String.raw`(?<=^|[,;\t|])"[^"]*(?:""[^"]*)*"`;
// Not `#1` or `# 1,` (ids), `#N/A` (a spreadsheet's error), `#fff` (a string to match) or `#### 7` (an answer).
const COMMENT = String.raw`^ *(?:#+$|#{1,3} (?!\d+[,;\t|])|#\p{L}\p{Ll}* ).*`;
const CELL_OR_COMMENT = new RegExp(`${QUOTED_CELL}|(${COMMENT})`, 'gmu');

/** Empties the lines that are `# comments`, so that the others keep their numbers. */
export function withoutComments(text: string): { text: string; comments: number } {
  if (!/^ *#/m.test(text)) return { text, comments: 0 };
  let comments = 0;
  const kept = text.replace(CELL_OR_COMMENT, (all, comment?: string) => {
    if (comment === undefined) return all;
    comments++;
    return '';
  });
  return { text: kept, comments };
}
