import type { NodeId } from '../../search/events.ts';
import {
  type Camera,
  closeOn,
  fitted,
  inSight,
  type Point,
  pointOf,
  revealing,
  type Size,
  towards,
  zoomed,
} from './camera.ts';
import type { Move } from './gestures.ts';
import { SMALL_TREE } from './layout.ts';
import type { Label } from './paint-labels.ts';
import { paint } from './paint.ts';
import { CanvasPen, themeOf } from './pen.ts';
import { cellOf, nearest, type Scene, type Frame } from './scene.ts';

/** What the camera keeps in view: the whole tree, the selected node, or whatever the user left it on. */
export type Aim = 'fit' | 'follow' | 'free';

/** A glide covers two thirds of its way in this time. */
const GLIDE_MS = 70;
const POINTER_REACH = 18;

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

const isInSight = ({ x, y }: Point, { width, height }: Size): boolean =>
  x >= 0 && x <= width && y >= 0 && y <= height;

/** The canvas and its camera. It draws at most once a frame, and only when something has changed. */
export class Stage {
  aim: Aim = 'fit';
  private scene?: Scene;
  private size: Size = { width: 0, height: 0 };
  /** The latest drawing. */
  private frame?: Frame;
  /** Where the camera is going, while the aim is free. */
  private goal?: Camera;
  private labels: Label[] = [];
  private hovered?: NodeId;
  private pen?: CanvasPen;
  private requestId?: number;
  private drawnAt = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onDraw: (frame: Frame) => void,
  ) {}

  /** As last drawn, or as a gesture has since moved it. */
  get camera(): Camera | undefined {
    return this.frame?.camera;
  }

  /** Forgets the tree, for another run. */
  reset(): void {
    this.aim = 'fit';
    this.scene = this.frame = this.goal = this.hovered = undefined;
  }

  show(scene: Scene): void {
    if (this.aim === 'free' && scene.layout !== this.scene?.layout) this.holdStill(scene);
    this.scene = scene;
    this.redraw();
  }

  resize(size: Size): void {
    this.size = size;
    if (this.frame && this.aim !== 'free') this.frame = undefined;
    this.draw();
  }

  readonly retheme = (): void => {
    this.pen = undefined;
    this.redraw();
  };

  aimAt(aim: Aim): void {
    this.goal = this.target();
    this.aim = aim;
    this.redraw();
  }

  /** A gesture takes effect at once, where a button's zoom glides. */
  move({ from, to, factor }: Move, glides = false): void {
    const { scene, frame, size } = this;
    const start = glides ? this.target() : frame?.camera;
    if (!scene || !frame || !start) return;
    const camera = factor === 1 ? start : zoomed(start, factor, from, scene.layout, size);
    const moved = { ...camera, x: camera.x + to.x - from.x, y: camera.y + to.y - from.y };
    this.headFor(inSight(moved, scene.layout, size));
    if (!glides && this.goal) frame.camera = this.goal;
  }

  /** About the selected node if it is in sight, and otherwise about the middle. */
  zoomBy(factor: number): void {
    const { scene, size } = this;
    const camera = this.target();
    if (!scene || !camera) return;
    const place = pointOf(camera, cellOf(scene, scene.selected));
    const isSeen = isInSight(place, size);
    const about = isSeen ? place : { x: size.width / 2, y: size.height / 2 };
    this.move({ from: about, to: about, factor }, true);
    const { rowHeight, columnWidth } = fitted(scene.layout, size);
    if (this.goal?.rowHeight === rowHeight && this.goal.columnWidth === columnWidth) this.aimAt('fit');
    else if (isSeen) this.reveal();
  }

  /** Brings the selected node into sight and, if `closely`, near enough to read its neighbours. */
  reveal(closely = false): void {
    const { scene, size } = this;
    const camera = this.target();
    if (!scene || !camera) return;
    const cell = cellOf(scene, scene.selected);
    const close = closeOn(cell, scene.layout, size);
    if (closely && (close.rowHeight > camera.rowHeight || close.columnWidth > camera.columnWidth))
      this.headFor(close);
    else if (this.aim !== 'fit') this.headFor(revealing(camera, cell, size));
  }

  nodeAt(point: Point): NodeId | undefined {
    const { x, y } = point;
    const label = this.labels.find(
      (box) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
    );
    return label?.id ?? (this.frame && nearest(this.frame, point, POINTER_REACH));
  }

  hover(node: NodeId | undefined): void {
    if (node === this.hovered) return;
    this.hovered = node;
    this.redraw();
  }

  private headFor(goal: Camera): void {
    this.aim = 'free';
    this.goal = goal;
    this.redraw();
  }

  private target(): Camera | undefined {
    const { scene, size, aim } = this;
    if (!scene || size.width === 0) return undefined;
    if (aim === 'follow') return closeOn(cellOf(scene, scene.selected), scene.layout, size);
    return (aim === 'free' && this.goal) || fitted(scene.layout, size);
  }

  /** New rows push the old ones along, so the camera goes with the node that the user is looking at. */
  private holdStill({ layout, selected }: Scene): void {
    const { frame, goal, scene, size } = this;
    if (!frame || !goal || !scene) return;
    const middle = { x: size.width / 2, y: size.height / 2 };
    const isWatched = selected === scene.selected && isInSight(pointOf(goal, cellOf(scene, selected)), size);
    const anchor = isWatched
      ? selected
      : layout.visibleAncestor(nearest({ ...frame, ...scene, camera: goal }, middle) ?? 0);
    const shift = (layout.rows[anchor] ?? 0) - (scene.layout.rows[anchor] ?? 0);
    this.goal = { ...goal, y: goal.y - shift * goal.rowHeight };
    frame.camera = { ...frame.camera, y: frame.camera.y - shift * frame.camera.rowHeight };
    if (layout.size <= SMALL_TREE) frame.rows = frame.rows.map((row) => row + shift);
  }

  private redraw(): void {
    this.requestId ??= requestAnimationFrame(() => {
      this.requestId = undefined;
      this.draw();
    });
  }

  private draw(): void {
    const { scene, frame, size, canvas } = this;
    const target = this.target();
    const context = canvas.getContext('2d', { alpha: false });
    if (!scene || !target || !context || !canvas.isConnected) return;
    const now = performance.now();
    const share = prefersReducedMotion() ? 1 : 1 - Math.exp(-Math.min(now - this.drawnAt, 40) / GLIDE_MS);
    this.drawnAt = now;
    const isSmall = scene.layout.size <= SMALL_TREE;
    // The rows of a large tree jump as it grows, so a camera that follows them must jump too.
    const camera = frame && (isSmall || this.aim === 'free') ? towards(frame.camera, target, share) : target;
    const rows = frame && isSmall && share < 1 ? glide(frame, scene, share) : scene.rows;
    const hovered = this.hovered === undefined ? undefined : scene.layout.visibleAncestor(this.hovered);
    this.frame = { ...scene, ...size, camera, rows, hovered };
    this.pen ??= new CanvasPen(context, themeOf(canvas));
    this.pen.begin(size.width, size.height, devicePixelRatio);
    this.labels = paint(this.pen, this.frame);
    this.onDraw(this.frame);
    if (camera !== target || rows !== scene.rows) this.redraw();
  }
}

/** Moves each node towards its row. One that was not there before sets out from its parent's. */
function glide(before: Frame, { treeFacts, layout }: Scene, share: number): Float32Array {
  const rows = layout.rows.slice();
  let isMoving = false;
  for (const { id, parent } of treeFacts.log.nodes) {
    if ((layout.places[id] ?? -1) < 0) continue;
    const wasThere = (before.layout.places[id] ?? -1) >= 0;
    const [from = 0, to = 0] = [wasThere ? before.rows[id] : rows[parent ?? id], layout.rows[id]];
    if (Math.abs(to - from) * before.camera.rowHeight < 0.5) continue;
    rows[id] = from + (to - from) * share;
    isMoving = true;
  }
  return isMoving ? rows : layout.rows;
}
