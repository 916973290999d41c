// What the tree is drawn with. The screen and a PNG use a canvas, and an SVG file has a pen of its own.
const INKS = [
  'panel',
  'line',
  'line-strong',
  'text',
  'muted',
  'accent',
  'accent-soft',
  'good',
  'good-soft',
  'bad',
  'warn',
  'warn-soft',
] as const;

/** The name of a variable in the theme. */
export type Ink = (typeof INKS)[number];
export type Theme = Record<Ink | 'font', string>;

export interface Stroke {
  /** As in SVG. */
  path: string;
  fill?: Ink;
  stroke?: Ink;
  width?: number;
  dashed?: boolean;
  opacity?: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Pen {
  /** Square-cornered, and far cheaper than a path. */
  bar(x: number, y: number, width: number, height: number, ink: Ink, opacity?: number): void;
  card(box: Box, fill: Ink, edge?: Ink): void;
  path(stroke: Stroke): void;
  glyph(strokes: Stroke[], x: number, y: number, scale: number): void;
  /** `y` is the baseline. */
  text(text: string, x: number, y: number, size: number, ink: Ink): void;
  measure(text: string, size: number): number;
}

export const CORNER = 6;
export const DASHES = [2, 4];
/** How far any glyph reaches from its centre, and how many sizes it comes in. */
const GLYPH_REACH = 12;
const GLYPH_SIZES = 10;
const MAX_CACHED = 5000;

/** A variable's own value is still `light-dark(…)`. It becomes a colour only where it is used as one. */
export function themeOf(probe: HTMLElement): Theme {
  const colours = INKS.map((ink) => {
    probe.style.color = `var(--${ink})`;
    return [ink, getComputedStyle(probe).color];
  });
  return { ...Object.fromEntries(colours), font: getComputedStyle(probe).fontFamily } as Theme;
}

function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (cache.size > MAX_CACHED) cache.clear();
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

export class CanvasPen implements Pen {
  private readonly stamps = new Map<string, HTMLCanvasElement>();
  private readonly widths = new Map<string, number>();
  private density = 1;
  /** Setting a style makes the canvas parse it, even if it has not changed. */
  private current: { ink?: Ink; size?: number } = {};

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly theme: Theme,
  ) {}

  /** Sizes the canvas, in CSS pixels, and clears it. */
  begin(width: number, height: number, density: number): void {
    const { context } = this;
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (context.canvas.width !== pixels.width || context.canvas.height !== pixels.height)
      Object.assign(context.canvas, pixels);
    context.setTransform(density, 0, 0, density, 0, 0);
    context.lineCap = context.lineJoin = 'round';
    this.current = {};
    this.density = density;
    this.bar(0, 0, width + 1, height + 1, 'panel');
  }

  bar(x: number, y: number, width: number, height: number, ink: Ink, opacity = 1): void {
    this.setFill(ink, opacity);
    this.context.fillRect(x, y, width, height);
  }

  card({ x, y, width, height }: Box, fill: Ink, edge?: Ink): void {
    const { context } = this;
    context.beginPath();
    context.roundRect(x, y, width, height, CORNER);
    this.setFill(fill, 1);
    context.fill();
    if (!edge) return;
    context.strokeStyle = this.theme[edge];
    context.lineWidth = 1;
    context.stroke();
  }

  path({ path, fill, stroke, width = 1, dashed, opacity = 1 }: Stroke): void {
    const { context } = this;
    const shape = new Path2D(path);
    this.setFill(fill, opacity);
    if (fill) context.fill(shape);
    if (!stroke) return;
    context.strokeStyle = this.theme[stroke];
    context.lineWidth = width;
    if (dashed) context.setLineDash(DASHES);
    context.stroke(shape);
    if (dashed) context.setLineDash([]);
  }

  /** Without a GPU, copying a glyph's pixels takes far less than tracing its curves again. */
  glyph(strokes: Stroke[], x: number, y: number, scale: number): void {
    const { context, density } = this;
    const zoom = (Math.round(scale * GLYPH_SIZES) / GLYPH_SIZES) * density;
    const key = strokes.reduce(
      (all, { path, fill, stroke, opacity }) => all + path + fill + stroke + opacity,
      `${zoom}`,
    );
    const stamp = cached(this.stamps, key, () => this.stampOf(strokes, zoom));
    const corner = (centre: number): number => Math.round(centre * density - stamp.width / 2) / density;
    context.globalAlpha = 1;
    context.drawImage(stamp, corner(x), corner(y), stamp.width / density, stamp.width / density);
  }

  text(text: string, x: number, y: number, size: number, ink: Ink): void {
    this.setSize(size);
    this.setFill(ink, 1);
    this.context.fillText(text, x, y);
  }

  measure(text: string, size: number): number {
    return cached(this.widths, `${size} ${text}`, () => {
      this.setSize(size);
      return this.context.measureText(text).width;
    });
  }

  private stampOf(strokes: Stroke[], zoom: number): HTMLCanvasElement {
    const side = 2 * Math.ceil(GLYPH_REACH * zoom);
    const stamp = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const context = stamp.getContext('2d');
    if (!context) return stamp;
    context.setTransform(zoom, 0, 0, zoom, side / 2, side / 2);
    context.lineCap = context.lineJoin = 'round';
    const pen = new CanvasPen(context, this.theme);
    for (const stroke of strokes) pen.path(stroke);
    return stamp;
  }

  private setFill(ink: Ink | undefined, opacity: number): void {
    this.context.globalAlpha = opacity;
    if (ink && ink !== this.current.ink) this.context.fillStyle = this.theme[(this.current.ink = ink)];
  }

  private setSize(size: number): void {
    if (size !== this.current.size) this.context.font = `${(this.current.size = size)}px ${this.theme.font}`;
  }
}
