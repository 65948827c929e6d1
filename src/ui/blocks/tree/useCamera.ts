import { useEffect, useEffectEvent, useMemo, useRef, useState, type PointerEvent, type RefObject } from 'react';
import { magnificationOf } from '../../common/magnified';
import {
  CARD_HEIGHT,
  cardWidthAt,
  pictureSizeOf,
  fittingStep,
  FULL_STEP,
  MARGIN,
  ORIGIN,
  SIDE_ROOM,
  SNUG_STEP,
  type TreeLayout,
  type Point,
  type Size,
} from './layout';

interface Camera {
  /** The steps that the user asked for. Each is held between the one that fits and the full one. */
  wanted: Point;
  /** Where the picture's top left corner is in the pane. */
  corner: Point;
}

const FITTED: Camera = { wanted: { x: 0, y: 0 }, corner: { x: 0, y: 0 } };
/** A pointer that moves further than this is dragging, not clicking. */
const SLACK = 4;

const within = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
const each = (make: (axis: keyof Point) => number): Point => ({ x: make('x'), y: make('y') });

/** Pans and zooms a layout in a pane: by drag, by pinch, by Ctrl and the wheel, and on request. */
export function useCamera(layout: TreeLayout, { width, height }: Size, pane: RefObject<HTMLElement | null>) {
  const [moved, setMoved] = useState<Camera>();
  // At first the cards can be read, and the root is in sight even among more branches than the pane holds.
  const first = { wanted: SNUG_STEP, corner: { x: 0, y: height / 2 - ORIGIN.y - layout.spots[0].y * SNUG_STEP.y } };
  const camera = moved ?? first;
  const setCamera = (change: (old: Camera) => Camera) => setMoved((old) => change(old ?? first));
  const fitting = useMemo(() => fittingStep(layout, { width, height }), [layout, width, height]);
  const stepFor = (wanted: Point) => each((axis) => within(wanted[axis], fitting[axis], FULL_STEP[axis]));

  function settled({ wanted, corner }: Camera) {
    const step = stepFor(wanted);
    const extent = pictureSizeOf(layout, step);
    const spare = { x: width - extent.width, y: height - extent.height };
    const at = each((axis) =>
      spare[axis] >= 0 ? (axis === 'x' ? 0 : spare.y / 2) : within(corner[axis], spare[axis], 0),
    );
    return { step, corner: at, overflows: Math.min(spare.x, spare.y) < -1 };
  }

  const now = settled(camera);
  const inLayout = (place: Point) => each((axis) => (place[axis] - now.corner[axis] - ORIGIN[axis]) / now.step[axis]);

  const pan = (by: Point) =>
    setCamera((old) => ({ ...old, corner: each((axis) => settled(old).corner[axis] + by[axis]) }));

  /** Zooms round a place in the layout. */
  const zoom = (factor: number, about: Point = inLayout({ x: width / 2, y: height / 2 })) =>
    setCamera((old) => {
      const { step, corner } = settled(old);
      const wanted = stepFor(each((axis) => step[axis] * factor));
      return { wanted, corner: each((axis) => corner[axis] + about[axis] * (step[axis] - wanted[axis])) };
    });

  /** Pans no further than it takes to show a card. */
  const reveal = (spot: Point) =>
    setCamera((old) => {
      const { step, corner } = settled(old);
      const room = { x: width - cardWidthAt(step) - SIDE_ROOM, y: height - CARD_HEIGHT - 2 * MARGIN };
      const start = each((axis) => spot[axis] * step[axis]);
      return { ...old, corner: each((axis) => within(corner[axis], -start[axis], room[axis] - start[axis])) };
    });

  /** Keeps a card where it is while the layout changes round it, and moves left if its children need the room. */
  function hold(from: Point, to: Point): void {
    const { step, corner } = now;
    const wanted = each((axis) => Math.min(step[axis], Math.max(camera.wanted[axis], SNUG_STEP[axis])));
    const held = each((axis) => corner[axis] + from[axis] * step[axis] - to[axis] * wanted[axis]);
    const right = (to.x + 1) * wanted.x + cardWidthAt(wanted) + SIDE_ROOM;
    setMoved({ wanted, corner: { x: Math.min(held.x, width - right), y: held.y } });
  }

  function placeOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = pane.current!.getBoundingClientRect();
    const scale = magnificationOf(pane.current!);
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    // A plain wheel scrolls the page. A pinch on a trackpad arrives with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(2 ** (within(-event.deltaY, -50, 50) / 100), inLayout(placeOf(event)));
  });
  useEffect(() => {
    const element = pane.current!;
    // React's own wheel listeners are passive, and could not stop the browser's zoom.
    const listener = (event: WheelEvent) => onWheel(event);
    element.addEventListener('wheel', listener, { passive: false });
    return () => element.removeEventListener('wheel', listener);
  }, [pane]);

  const pointers = useRef(new Map<number, Point>());
  const release = ({ pointerId }: PointerEvent) => void pointers.current.delete(pointerId);
  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button === 0) pointers.current.set(event.pointerId, placeOf(event));
    },
    onPointerMove(event: PointerEvent) {
      const { pointerId, currentTarget } = event;
      const [from, to] = [pointers.current.get(pointerId), placeOf(event)];
      const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
      if (!from || event.buttons === 0) return release(event);
      if (!currentTarget.hasPointerCapture(pointerId) && distance(from, to) < SLACK) return;
      // Once captured, the click that ends a drag goes to the pane and not to a card.
      currentTarget.setPointerCapture(pointerId);
      pointers.current.set(pointerId, to);
      const other = [...pointers.current].find(([id]) => id !== pointerId)?.[1];
      if (other) zoom(distance(to, other) / Math.max(1, distance(from, other)), inLayout(other));
      else pan(each((axis) => to[axis] - from[axis]));
    },
    onPointerUp: release,
    onPointerCancel: release,
  };

  return { ...now, pan, zoom, reveal, hold, fit: () => setMoved(FITTED), reset: () => setMoved(undefined), handlers };
}
