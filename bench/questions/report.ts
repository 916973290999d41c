import { mean, pairedDifference, wilson } from '../../src/compare/statistics.ts';
import { markdownTable, percent, points } from '../table.ts';
import { ARMS, type Graded, type Measured } from './measure.ts';

const LABELS = { first: 'First pass', rivals: 'Largest group', questions: 'Three questions' };
const AGREEMENTS = { agree: 'Several, which agree', alone: 'Only one', differ: 'Several, which differ' };

const share = (count: number, of: number): string =>
  of === 0 ? 'none' : `${count} of ${of}, ${percent(wilson(count / of, of))}`;

function wrongAmongVerified(graded: Graded[], grade: 'right' | 'exact' = 'right'): string {
  const verified = graded.filter((one) => one.verified);
  return share(verified.filter((one) => !one[grade]).length, verified.length);
}

function armRows(name: string, all: Measured[], grade: 'right' | 'exact'): string[][] {
  return ARMS.map((arm) => {
    const graded = all.map((one) => one[arm]);
    const lead = pairedDifference(all.map((one) => Number(one[arm][grade]) - Number(one.first[grade])));
    return [
      name,
      LABELS[arm],
      share(graded.filter((one) => one[grade]).length, all.length),
      arm === 'first' ? '' : points(lead),
      wrongAmongVerified(graded, grade),
      mean(graded.map(({ run }) => run.questions?.asked ?? 0)).toFixed(1),
      mean(graded.map(({ run }) => run.spent.generatedTokens)).toFixed(0),
    ];
  });
}

export function questionReport(all: Measured[]): string {
  const of = (task: string): Measured[] => all.filter((one) => one.task === task);
  const sets = Object.entries({ Both: all, Functions: of('code'), Patterns: of('regex') });
  const arms = [
    ...sets.flatMap(([name, set]) => armRows(name, set, 'right')),
    ...armRows('Patterns, exactly', of('regex'), 'exact'),
  ];
  const agreements = Object.entries(AGREEMENTS).map(([agreement, label]) => [
    label,
    ...sets.map(([, set]) =>
      wrongAmongVerified(set.flatMap((one) => (one.agreement === agreement ? one.rivals : []))),
    ),
  ]);
  return [
    markdownTable(
      ['Problems', 'Returned', 'Solved', 'Lead', 'Verified but wrong', 'Questions', 'Tokens'],
      arms,
    ),
    markdownTable(['Passing answers', ...sets.map(([name]) => name)], agreements),
  ].join('\n\n');
}
