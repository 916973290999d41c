import { meanTokens, mostTokens, type Runs, solvedBy, underBudget } from './curve.ts';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [680, 380, 60, 150, 20, 50];
const COLOURS = ['#555555', '#0072b2', '#d55e00', '#009e73'];
/** Below this, a budget cuts off many a first attempt. */
const LEAST_BUDGET = 200;
const BUDGET_STEP = 25;

type Point = [tokens: number, percent: number];

const pointOf = (runs: Runs): Point => [meanTokens(runs), 100 * solvedBy(runs).value];

const stepsOver = (from: number, to: number, step: number): number[] =>
  Array.from({ length: Math.ceil((to - from) / step) + 1 }, (_, index) => from + index * step);

/** An SVG of success against mean tokens. Each line ends in a dot for the whole runs, and the first arm has only that. */
export function plot(arms: Record<string, Runs>): string {
  const lines = Object.entries(arms).map(([name, runs], index) => {
    const budgets = index === 0 ? [] : stepsOver(LEAST_BUDGET, mostTokens(runs), BUDGET_STEP);
    return { name, points: budgets.map((budget) => pointOf(underBudget(runs, budget))), end: pointOf(runs) };
  });
  const all = lines.flatMap(({ points, end }) => [...points, end]);
  const percents = all.map(([, percent]) => percent);
  const xs = stepsOver(0, Math.max(...all.map(([tokens]) => tokens)), 100);
  const ys = stepsOver(5 * Math.floor(Math.min(...percents) / 5), Math.max(...percents), 5);
  const along = (value: number, ticks: number[], from: number, to: number): number =>
    Math.round(
      from + ((to - from) * (value - Math.min(...ticks))) / (Math.max(...ticks) - Math.min(...ticks) || 1),
    );
  const x = (tokens: number): number => along(tokens, xs, LEFT, WIDTH - RIGHT);
  const y = (percent: number): number => along(percent, ys, HEIGHT - BOTTOM, TOP);
  const text = (
    left: number,
    top: number,
    words: string | number,
    anchor = 'middle',
    fill = '#222222',
  ): string => `<text x="${left}" y="${top}" text-anchor="${anchor}" fill="${fill}">${words}</text>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="#ffffff"/>',
    ...ys.map(
      (at) =>
        `<path d="M${LEFT} ${y(at)}H${WIDTH - RIGHT}" stroke="#dddddd"/>${text(LEFT - 8, y(at) + 4, `${at}%`, 'end')}`,
    ),
    ...xs.map((at) => text(x(at), HEIGHT - BOTTOM + 18, at)),
    text((LEFT + WIDTH - RIGHT) / 2, HEIGHT - 10, 'Mean generated tokens a problem'),
    ...lines.flatMap(({ name, points, end }, index) => [
      `<polyline points="${points.map(([tokens, percent]) => `${x(tokens)},${y(percent)}`).join(' ')}" fill="none" stroke="${COLOURS[index]}" stroke-width="2"/>`,
      `<circle cx="${x(end[0])}" cy="${y(end[1])}" r="4" fill="${COLOURS[index]}"/>`,
      text(x(end[0]) + 8, y(end[1]) + 4, name, 'start', COLOURS[index]),
    ]),
    '</svg>\n',
  ].join('\n');
}
