import { pointers, select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import type { Point } from './camera.ts';

/** What was under `from` has been scaled by `factor`, and is now under `to`. */
export interface Move {
  from: Point;
  to: Point;
  factor: number;
}

const CLICK_SLACK = 4;
/** A notch of a mouse wheel reports far more than a pinch on a trackpad does. */
const MAX_WHEEL_STEP = 0.5;

/**
 * Reports drags, pinches and the wheel as moves. The page still scrolls under a plain wheel, and under
 * one finger unless `fingerPans`.
 */
export function watchGestures(
  surface: HTMLElement,
  onMove: (move: Move) => void,
  fingerPans: () => boolean,
): void {
  let previous = zoomIdentity;
  const behaviour = zoom<HTMLElement, unknown>()
    .clickDistance(CLICK_SLACK)
    .filter((event: MouseEvent | TouchEvent) => {
      if (event.type === 'wheel') return event.ctrlKey || event.metaKey;
      if ('touches' in event)
        return event.type === 'touchstart' && (event.touches.length > 1 || fingerPans());
      return event.type === 'mousedown' && event.button === 0 && !event.ctrlKey;
    })
    .wheelDelta(({ deltaY, deltaMode }: WheelEvent) =>
      Math.max(-MAX_WHEEL_STEP, Math.min(MAX_WHEEL_STEP, -deltaY * (deltaMode === 0 ? 0.02 : 1))),
    )
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      const [[x, y] = [0, 0], [otherX, otherY] = [x, y]] = pointers(sourceEvent, surface);
      const to = { x: (x + otherX) / 2, y: (y + otherY) / 2 };
      const [fromX, fromY] = previous.apply(transform.invert([to.x, to.y]));
      const factor = transform.k / previous.k;
      previous = transform;
      if (factor !== 1 || Math.hypot(fromX - to.x, fromY - to.y) > 0.01)
        onMove({ from: { x: fromX, y: fromY }, to, factor });
    });
  select(surface).call(behaviour).on('dblclick.zoom', null);
}
