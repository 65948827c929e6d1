import { useRef, useState } from 'react';
import { CANVAS, MOST_PAINTED, type Dab } from '../../analyses/watch/options';
import { onCanvas } from '../../analyses/watch/shapes';
import type { Position } from '../../analyses/watch/stage';
import type { Plane } from '../../present/watch/scene';
import { nudged, offsetsOf, placeUnder } from './geometry';

/** A class to paint in, or the eraser. */
export type Tool = number | 'eraser';

/** In the canvas's units. */
const REACH = 0.55;
const SPACING = 0.16;

const distance = (a: readonly number[], b: Position) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The points after the tool has touched a place. A brush scatters its point by up to `spread`. */
function touched(dabs: Dab[], tool: Tool, place: Position, spread: number): Dab[] {
  if (tool === 'eraser') return dabs.filter((dab) => distance(dab, place) > REACH);
  const [x, y] = place.map((value) => onCanvas(value + spread * (Math.random() - Math.random())));
  return dabs.length < MOST_PAINTED ? [...dabs, [x, y, tool]] : dabs;
}

interface Props {
  dabs: Dab[];
  tool: Tool;
  plane: Plane;
  /** `isDone` once the stroke has ended. */
  onPaint: (dabs: Dab[], isDone: boolean) => void;
}

/** A sheet over the picture that paints or erases, by pointer or by keyboard. */
export function Brush({ dabs, tool, plane, onPaint }: Props) {
  const [cursor, setCursor] = useState<Position>([CANVAS / 2, CANVAS / 2]);
  const stroke = useRef<{ dabs: Dab[]; last: Position }>(undefined);
  function reach(place: Position) {
    setCursor(place);
    if (!stroke.current) return;
    // A quick stroke reports few places, so the way between them is filled in.
    const { last: from } = stroke.current;
    const steps = Math.floor(distance(from, place) / SPACING);
    for (let step = 1; step <= steps; step++) {
      const last = from.map((value, j) => value + ((place[j] - value) * step) / steps) as Position;
      stroke.current = { dabs: touched(stroke.current.dabs, tool, last, REACH), last };
    }
    if (steps) onPaint(stroke.current.dabs, false);
  }
  return (
    <button
      type="button"
      className="watch-brush plain-button"
      aria-label={`Canvas. Arrow keys move the ${tool === 'eraser' ? 'eraser, and Enter erases' : 'brush, and Enter paints'}.`}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        const last = placeUnder(event, event.currentTarget, plane);
        stroke.current = { dabs: touched(dabs, tool, last, 0), last };
        setCursor(last);
        onPaint(stroke.current.dabs, false);
      }}
      onPointerMove={(event) => reach(placeUnder(event, event.currentTarget, plane))}
      onLostPointerCapture={() => {
        if (stroke.current) onPaint(stroke.current.dabs, true);
        stroke.current = undefined;
      }}
      onKeyDown={(event) => {
        const place = nudged(cursor, event, plane);
        if (place) setCursor(place);
        else if (event.key === 'Enter') onPaint(touched(dabs, tool, cursor, REACH), true);
        else return;
        event.preventDefault();
        event.stopPropagation();
      }}
    >
      <span style={{ ...offsetsOf(cursor, plane), width: `${(200 * REACH) / CANVAS}%` }} />
    </button>
  );
}
