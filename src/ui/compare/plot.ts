// Success against budget, drawn with Observable Plot. It is large, so this module is loaded on demand.
import * as Plot from '@observablehq/plot';
import type { Point } from '../../compare/places.ts';
import type { ComparedBudget } from '../../compare/plan.ts';
import type { Cell } from '../../compare/summary.ts';
import { budgetName, shortened, UNIT_WORDS } from '../words.ts';
import { isGraded, percent, shareWords } from './experiment-words.ts';
import { type Inks, type Look, lookOf, spread } from './plot-looks.ts';

export interface Drawing {
  width: number;
  inks: Inks;
  /** The point whose line stands out. */
  near?: Point;
}

export interface Picture {
  svg: SVGSVGElement;
  points: (Point & { x: number; y: number })[];
}

interface Series extends Look {
  arm: number;
  name: string;
  cells: Cell[];
  opacity: number;
}

const FONT_SIZE = 12;
/** A generous mean, since text cannot be measured before it is in a page. */
const LETTER_WIDTH = 6.9;
const LINE_HEIGHT = 17;
const ROW_HEIGHT = 42;
const AXIS_HEIGHT = 44;
const KEY_WIDTH = 42;
/** Narrower than this, names go below the plot and not beside their lines. */
const DIRECT_LABELS_FROM = 600;

const FLAT: Plot.VectorShapeImplementation = {
  draw(context, length) {
    context.moveTo(0, 0);
    context.lineTo(length, 0);
  },
};

const amountOf = (budget: ComparedBudget): number => Number(Object.values(budget)[0]);
const share = ({ solved }: Cell): number => solved.value;
const low = ({ solved }: Cell): number => solved.low;
const high = ({ solved }: Cell): number => solved.high;
const percentTick = (value: number): string => `${percent(value)}%`;

const SHARE_AXIS = { domain: [0, 1], ticks: 5, tickSize: 0, tickFormat: percentTick };
const LABEL_BELOW = { labelAnchor: 'center', labelArrow: 'none', labelOffset: 38 } as const;

/** Long names often differ only at their ends, so the middle gives way. */
function fitted(name: string, room: number): string {
  const letters = Math.floor(room / LETTER_WIDTH);
  if (name.length <= letters) return name;
  const end = Math.floor(letters / 2);
  return `${shortened(name, letters - end - 1)}${name.slice(-end)}`;
}

function unitName(budget: ComparedBudget): string {
  return 'solutions' in budget
    ? 'whole solutions'
    : UNIT_WORDS[Object.keys(budget)[0] as keyof typeof budget];
}

function dotStyle({ ink, symbol, opacity }: Series, { paper }: Inks): Plot.DotOptions {
  return { fill: ink, stroke: paper, strokeWidth: 1, symbol, r: 4.5, opacity };
}

function lineStyle({ ink, dashes, opacity }: Series): Plot.MarkOptions {
  return { stroke: ink, strokeDasharray: dashes, strokeWidth: 2, opacity };
}

function place(svg: Plot.Plot, x: number, y: number): { x: number; y: number } {
  return { x: svg.scale('x')?.apply(x) as number, y: svg.scale('y')?.apply(y) as number };
}

/** With one budget there is no line to draw: each arm gets a row, with its interval. */
function drawIntervals(all: Series[], { width, inks }: Drawing): Picture {
  const isWide = width >= DIRECT_LABELS_FROM;
  const svg = Plot.plot({
    width,
    height: all.length * ROW_HEIGHT + AXIS_HEIGHT + 8,
    marginTop: 8,
    marginBottom: AXIS_HEIGHT,
    marginLeft: 14,
    marginRight: 20,
    x: {
      ...SHARE_AXIS,
      ...LABEL_BELOW,
      label: `Share solved at ${budgetName(all[0]?.cells[0]?.budget ?? {})}`,
    },
    y: { domain: [all.length - 0.7, -0.7], axis: null },
    marks: all.map((series) => {
      const { arm, name, ink, opacity } = series;
      const [cells, y] = [series.cells.filter(isGraded), () => arm];
      const words = { y, dy: -15, opacity, fill: inks.text };
      return [
        Plot.text([name], {
          ...words,
          frameAnchor: 'left',
          text: () => fitted(name, width - (isWide ? 160 : 70)),
        }),
        Plot.text(cells, {
          ...words,
          frameAnchor: 'right',
          text: isWide ? shareWords : (cell: Cell) => percentTick(share(cell)),
        }),
        Plot.ruleY([arm], { stroke: inks.muted, strokeOpacity: 0.35 }),
        Plot.ruleY(cells, { y, x1: low, x2: high, stroke: ink, strokeWidth: 8, strokeOpacity: 0.3, opacity }),
        Plot.dot(cells, { ...dotStyle(series, inks), x: share, y, r: 5.5 }),
      ];
    }),
  });
  const points = all.flatMap(({ arm, cells }) =>
    cells.filter(isGraded).map((cell) => ({ arm, budget: 0, ...place(svg, share(cell), arm) })),
  );
  return { svg: svg as SVGSVGElement, points };
}

/** A sample of a line, and its name, at an offset from the frame's top left corner. */
function keyMarks(series: Series, inks: Inks, at: { dx: number; dy: number; room: number }): Plot.Markish {
  const { dx, dy, room } = at;
  const corner = { frameAnchor: 'top-left', dy } as const;
  return [
    Plot.vector([0], {
      ...lineStyle(series),
      ...corner,
      dx,
      shape: FLAT,
      length: KEY_WIDTH - 8,
      anchor: 'start',
    }),
    Plot.dot([0], { ...dotStyle(series, inks), ...corner, dx: dx + (KEY_WIDTH - 8) / 2 }),
    Plot.text([fitted(series.name, room - KEY_WIDTH)], {
      ...corner,
      dx: dx + KEY_WIDTH,
      lineAnchor: 'middle',
      fill: inks.text,
      opacity: series.opacity,
    }),
  ];
}

function drawCurves(all: Series[], { width, inks, near }: Drawing): Picture {
  const budgets = all[0]?.cells.map(({ budget }) => budget) ?? [];
  const isDirect = width >= DIRECT_LABELS_FROM;
  const longest = Math.max(...all.map(({ name }) => name.length));
  const keyRoom = isDirect ? Math.min(width * 0.4, KEY_WIDTH + longest * LETTER_WIDTH + 4) : width - 8;
  const frameHeight = isDirect ? Math.max(320, all.length * LINE_HEIGHT) : 240;
  const [marginTop, marginLeft, marginRight] = [28, 46, isDirect ? keyRoom + 12 : 8];
  const marginBottom = AXIS_HEIGHT + (isDirect ? 0 : all.length * LINE_HEIGHT + 14);
  const ends = all.map(({ cells }) => (1 - (cells.at(-1)?.solved.value ?? 0)) * frameHeight);
  const besideEnds = spread(ends, LINE_HEIGHT, frameHeight);
  const x = ({ budget }: Cell): number => amountOf(budget);
  // Points that coincide would hide each other.
  const shift = (arm: number): number => (arm - (all.length - 1) / 2) * Math.min(4, 18 / all.length);
  const bandOpacity = (arm: number): number =>
    near ? (arm === near.arm ? 0.25 : 0.03) : Math.min(0.16, 0.7 / all.length);

  const bands = all.map(({ arm, cells, ink }) =>
    Plot.areaY(cells.filter(isGraded), {
      x,
      y1: low,
      y2: high,
      dx: shift(arm),
      fill: ink,
      fillOpacity: bandOpacity(arm),
    }),
  );
  const lines = all.map((series) => {
    const { arm } = series;
    const [cells, at] = [series.cells.filter(isGraded), { x, y: share, dx: shift(arm) }];
    const key = isDirect
      ? { dx: width - marginLeft - keyRoom, dy: besideEnds[arm] ?? 0 }
      : { dx: 4 - marginLeft, dy: frameHeight + AXIS_HEIGHT + 14 + arm * LINE_HEIGHT };
    return [
      Plot.lineY(cells, { ...lineStyle(series), ...at }),
      Plot.dot(cells, { ...dotStyle(series, inks), ...at }),
      keyMarks(series, inks, { ...key, room: keyRoom }),
    ];
  });
  const svg = Plot.plot({
    width,
    height: marginTop + frameHeight + marginBottom,
    marginTop,
    marginRight,
    marginBottom,
    marginLeft,
    x: {
      type: 'log',
      inset: 16,
      ticks: budgets.map(amountOf),
      tickSize: 0,
      tickPadding: 8,
      domain: [budgets[0], budgets.at(-1)].map((budget) => amountOf(budget ?? {})),
      tickFormat: (amount: number) => amount.toLocaleString('en'),
      ...LABEL_BELOW,
      label: `Budget in ${unitName(budgets[0] ?? {})}`,
    },
    y: { ...SHARE_AXIS, grid: true, label: 'Share solved', labelArrow: 'none' },
    marks: [bands, lines],
  });
  const points = all.flatMap(({ arm, cells }) =>
    cells.flatMap((cell, budget) => {
      const at = place(svg, x(cell), share(cell));
      return isGraded(cell) ? [{ arm, budget, x: at.x + shift(arm), y: at.y }] : [];
    }),
  );
  return { svg: svg as SVGSVGElement, points };
}

/** `rows` are by arm, then by rising budget. The picture needs no style sheet, so it can be saved as it is. */
export function drawPlot(rows: readonly Cell[][], drawing: Drawing): Picture {
  const { inks, near } = drawing;
  const all = rows.map((cells, arm) => ({
    arm,
    cells,
    name: cells[0]?.arm ?? '',
    ...lookOf(arm, inks),
    opacity: near && near.arm !== arm ? 0.3 : 1,
  }));
  const picture = (rows[0]?.length === 1 ? drawIntervals : drawCurves)(all, drawing);
  const { svg } = picture;
  // A content security policy refuses Plot's inline sheet, and its labels on groups mean nothing to a reader.
  svg.querySelector('style')?.remove();
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  svg.setAttribute('color', inks.muted);
  svg.setAttribute('font-size', String(FONT_SIZE));
  return picture;
}
