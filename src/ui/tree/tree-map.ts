import { hierarchy, tree } from 'd3-hierarchy';
import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { NodeId } from '../../search/events.ts';
import type { Log } from '../../search/log.ts';
import { sharedStyles } from '../shared-styles.ts';
import { ViewElement } from '../view-element.ts';
import { type Look, lookOf, LOOKS } from './node-look.ts';

const HEIGHT = 132;
const MARGIN = 9;
/** Levels keep their height as the tree deepens, up to this many. */
const USUAL_DEPTH = 3;

interface Point {
  x: number;
  y: number;
}

function layOut(log: Log, width: number): Point[] {
  const root = hierarchy(log.node(0), ({ children }) => children.map((id) => log.node(id)));
  const levelHeight = (HEIGHT - 2 * MARGIN) / Math.max(USUAL_DEPTH, root.height);
  const points: Point[] = [];
  for (const { data, x, depth } of tree<typeof root.data>().size([width - 2 * MARGIN, 1])(root)) {
    points[data.id] = { x: MARGIN + x, y: MARGIN + depth * levelHeight };
  }
  return points;
}

function curve(from: Point, to: Point): string {
  const middle = (from.y + to.y) / 2;
  return `M${from.x},${from.y}C${from.x},${middle} ${to.x},${middle} ${to.x},${to.y}`;
}

/** The whole tree at a glance. The outline below it holds the same nodes for keyboards and readers. */
@customElement('bw-tree-map')
export class TreeMap extends ViewElement {
  static override styles = [
    sharedStyles,
    css`
      svg {
        display: block;
        width: 100%;
        height: ${HEIGHT}px;
        cursor: pointer;
      }
      path {
        fill: none;
        stroke-linecap: round;
        stroke: var(--line-strong);
        stroke-width: 4;
      }
      .links {
        stroke-width: 1;
        opacity: 0.45;
      }
      .trail {
        stroke: var(--accent);
        stroke-width: 2;
      }
      .expanded,
      .open {
        stroke: var(--accent);
        stroke-width: 5;
      }
      .rejected {
        stroke: var(--bad);
      }
      .solved {
        stroke: var(--good);
        stroke-width: 11;
      }
      circle {
        fill: none;
        stroke: var(--accent);
        stroke-width: 2;
      }
    `,
  ];

  @state()
  private width = 0;
  private points: Point[] = [];
  private readonly resizes = new ResizeObserver(() => (this.width = this.clientWidth));

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    this.resizes.disconnect();
    super.disconnectedCallback();
  }

  override render(): TemplateResult | typeof nothing {
    const { view } = this;
    if (!view.log.nodes.length) return nothing;
    const { log, selected } = view;
    this.points = layOut(log, this.width);
    const at = (id: NodeId): Point => this.points[id] ?? { x: 0, y: 0 };
    const links = (nodes: Log['nodes']): string =>
      nodes.map(({ id, parent }) => (parent === undefined ? '' : curve(at(parent), at(id)))).join('');
    // One path of round dots for each look keeps the drawing to a few elements, however large the tree.
    const dots = (look: Look): string =>
      log.nodes
        .map((node) => (lookOf(log, node) === look ? `M${at(node.id).x},${at(node.id).y}h0` : ''))
        .join('');
    return html`
      <svg aria-hidden="true" @click=${this.selectNearest}>
        <path class="links" d=${links(log.nodes)} />
        <path class="trail" d=${links(log.path(selected))} />
        ${(Object.keys(LOOKS) as Look[]).reverse().map((look) => svg`<path class=${look} d=${dots(look)} />`)}
        <circle cx=${at(selected).x} cy=${at(selected).y} r="7.5" />
      </svg>
    `;
  }

  private readonly selectNearest = ({ clientX, clientY }: MouseEvent): void => {
    const { left, top } = this.getBoundingClientRect();
    const distances = this.points.map(({ x, y }) => Math.hypot(left + x - clientX, top + y - clientY));
    this.view.select(distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance))));
  };
}
