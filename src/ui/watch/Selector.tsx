import { useState, type KeyboardEvent, type PointerEvent, type Ref } from 'react';
import type { Position } from '../../analyses/watch/stage';
import { indexOfMax } from '../../numeric/summary';
import type { Dots, Plane } from '../../present/watch/scene';
import type { Box } from '../plot/box';
import { boxAfter, FIRST_BOX, BOX_STEPS } from '../plot/box-keys';
import { selectRows } from '../state/selection';
import { placeUnder, linearScale } from './geometry';

// Places here are in the steps by which the keys move a box.

/** How near a click must come to a point, and how far a drag must go. */
const REACH = BOX_STEPS / 33;

const KEYS =
  'Arrows move the box, and with Shift size it. Enter selects its rows, and Shift+Enter adds them. Esc ends.';

const distance = (a: Position, b: Position) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function boxBetween(from: Position, to: Position): Box {
  const [x, y] = [0, 1].map((j): Position => [Math.min(from[j], to[j]), Math.max(from[j], to[j])]);
  return { x, y };
}

const insetOf = ({ x, y }: Box) =>
  [BOX_STEPS - y[1], BOX_STEPS - x[1], y[0], x[0]].map((edge) => `${(100 * edge) / BOX_STEPS}%`).join(' ');

interface Props {
  /** The box for the keys, which shows while it has the focus. */
  ref: Ref<HTMLDivElement>;
  dots: Dots;
  rows: Int32Array;
  plane: Plane;
  /** Whether a drag draws a box. A click always selects. */
  isOn: boolean;
  onClose: () => void;
}

/** A sheet over the picture on which a click selects a point's row, and a drag or the keys those in a box. */
export function Selector({ ref, dots, rows, plane, isOn, onClose }: Props) {
  const [drag, setDrag] = useState<[Position, Position]>();
  const [keyBox, setKeyBox] = useState(FIRST_BOX);
  const [across, up] = plane.ranges.map((range) => linearScale(range, [0, BOX_STEPS]));
  const spots = Array.from(dots.x, (x, point): Position => [across(x), up(dots.y[point])]);
  function under(event: PointerEvent): Position {
    const [x, y] = placeUnder(event, event.currentTarget, plane);
    return [across(x), up(y)];
  }
  const rowsIn = ({ x, y }: Box) =>
    rows.filter((_, point) => [x, y].every(([low, high], j) => low <= spots[point][j] && spots[point][j] <= high));
  function rowsAt(place: Position) {
    const nearest = indexOfMax(spots.map((spot) => -distance(spot, place)));
    return distance(spots[nearest], place) <= REACH ? [rows[nearest]] : [];
  }

  function onKeyDown(event: KeyboardEvent) {
    const moved = boxAfter(keyBox, event);
    if (moved) setKeyBox(moved);
    else if (event.key === 'Enter') selectRows(rowsIn(keyBox), { adds: event.shiftKey });
    else if (event.key === 'Escape') onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  return (
    <div
      className="watch-selector"
      data-on={isOn || undefined}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag([under(event), under(event)]);
      }}
      onPointerMove={(event) => drag && setDrag([drag[0], under(event)])}
      onPointerUp={(event) => {
        if (!drag) return;
        const [from, to] = [drag[0], under(event)];
        const how = { adds: event.shiftKey };
        if (distance(from, to) <= REACH) selectRows(rowsAt(to), how);
        else if (isOn) selectRows(rowsIn(boxBetween(from, to)), how);
      }}
      onLostPointerCapture={() => setDrag(undefined)}
    >
      {drag && isOn && <span style={{ inset: insetOf(boxBetween(...drag)) }} />}
      <div
        ref={ref}
        role="application"
        aria-label={KEYS}
        tabIndex={-1}
        style={{ inset: insetOf(keyBox) }}
        onKeyDown={onKeyDown}
      />
      <p aria-hidden>{KEYS}</p>
    </div>
  );
}
