import { useState, type PointerEvent } from 'react';
import type { Place } from '../../analyses/watch/stage';
import { indexOfMax } from '../../numeric/summary';
import type { Dots, Plane } from '../../present/watch/scene';
import { selectRows } from '../state/selection';
import { placeUnder, scaleOf } from './geometry';

/** In hundredths of the picture's side: how near a click must come to a point, and how far a drag must go. */
const REACH = 3;

interface Props {
  dots: Dots;
  rows: Int32Array;
  plane: Plane;
  /** Whether a finger draws a box, rather than scrolls the page. */
  takesTouch: boolean;
}

/** A sheet over the picture on which a click selects a point's row, and a drag those in a box. */
export function Selector({ dots, rows, plane, takesTouch }: Props) {
  const [drag, setDrag] = useState<{ from: Place; to: Place }>();
  const [across, up] = plane.ranges.map((range) => scaleOf(range, [0, 100]));
  const spotOf = ([x, y]: Place): Place => [across(x), up(y)];
  const under = (event: PointerEvent) => spotOf(placeUnder(event, event.currentTarget, plane));

  function pointsIn(from: Place, to: Place): number[] {
    const spots = Array.from(dots.x, (x, point) => spotOf([x, dots.y[point]]));
    const distanceOf = ([x, y]: Place) => Math.hypot(x - to[0], y - to[1]);
    if (distanceOf(from) > REACH)
      return [...spots.keys()].filter((point) => spots[point].every((at, j) => (at - from[j]) * (at - to[j]) <= 0));
    const nearest = indexOfMax(spots.map((spot) => -distanceOf(spot)));
    return distanceOf(spots[nearest]) <= REACH ? [nearest] : [];
  }

  const edges = (j: number) => [Math.min(drag!.from[j], drag!.to[j]), 100 - Math.max(drag!.from[j], drag!.to[j])];
  const inset = drag && [edges(1)[1], edges(0)[1], edges(1)[0], edges(0)[0]].map((edge) => `${edge}%`).join(' ');
  return (
    <div
      className="watch-selector"
      data-takes-touch={takesTouch || undefined}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ from: under(event), to: under(event) });
      }}
      onPointerMove={(event) => drag && setDrag({ ...drag, to: under(event) })}
      onPointerUp={(event) => {
        if (!drag) return;
        const chosen = pointsIn(drag.from, under(event)).map((point) => rows[point]);
        selectRows(chosen, { adds: event.shiftKey });
      }}
      onLostPointerCapture={() => setDrag(undefined)}
    >
      {drag && <span style={{ inset }} />}
    </div>
  );
}
