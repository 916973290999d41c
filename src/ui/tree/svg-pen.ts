import { type Box, CORNER, DASHES, type Ink, type Pen, type Stroke, type Theme } from './pen.ts';

const SVG = 'http://www.w3.org/2000/svg';
/** XML has no way to write these: most control characters, and half a surrogate pair. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

type Attributes = Record<string, string | number | undefined>;

function element(name: string, attributes: Attributes): Element {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined)
      made.setAttribute(key, typeof value === 'number' ? String(Number(value.toFixed(2))) : value);
  return made;
}

/** Builds elements and not markup, so that text stays text. */
export class SvgPen implements Pen {
  private readonly root: Element;

  constructor(
    width: number,
    height: number,
    private readonly theme: Theme,
    private readonly ruler: Pick<Pen, 'measure'>,
  ) {
    this.root = element('svg', {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      'font-family': theme.font,
      'stroke-linecap': 'round',
      'stroke-linejoin': 'round',
    });
    this.bar(0, 0, width, height, 'panel');
  }

  bar(x: number, y: number, width: number, height: number, ink: Ink, opacity?: number): void {
    this.root.append(element('rect', { x, y, width, height, fill: this.theme[ink], opacity }));
  }

  card(box: Box, fill: Ink, edge?: Ink): void {
    const { theme } = this;
    this.root.append(element('rect', { ...box, rx: CORNER, fill: theme[fill], stroke: edge && theme[edge] }));
  }

  path(stroke: Stroke): void {
    this.root.append(this.shape(stroke));
  }

  glyph(strokes: Stroke[], x: number, y: number, scale: number): void {
    const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${scale.toFixed(2)})`;
    const group = this.root.appendChild(element('g', { transform }));
    group.append(...strokes.map((stroke) => this.shape(stroke)));
  }

  text(text: string, x: number, y: number, size: number, ink: Ink): void {
    if (!text) return;
    const label = this.root.appendChild(element('text', { x, y, 'font-size': size, fill: this.theme[ink] }));
    label.textContent = text.replace(UNWRITABLE, '\ufffd');
  }

  measure(text: string, size: number): number {
    return this.ruler.measure(text, size);
  }

  toString(): string {
    return new XMLSerializer().serializeToString(this.root);
  }

  private shape({ path, fill, stroke, width, dashed, opacity }: Stroke): Element {
    return element('path', {
      d: path,
      fill: fill ? this.theme[fill] : 'none',
      stroke: stroke && this.theme[stroke],
      'stroke-width': width,
      'stroke-dasharray': dashed ? DASHES.join(' ') : undefined,
      opacity,
    });
  }
}
