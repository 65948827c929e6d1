import { useRef } from 'react';
import type { Position } from '../../analyses/watch/stage';
import { rounded } from '../../core/words';
import type { Plane } from '../../present/watch/scene';
import { colourOf, usePalette } from '../plot/palette';
import { nudged, offsetsOf, placeUnder } from './geometry';

interface Props {
  centres: Position[];
  plane: Plane;
  /** `isDone` once the centre is let go. */
  onMove: (centres: Position[], isDone: boolean) => void;
}

/** The centres of k-means, to drag or to move with the arrow keys. */
export function Centres({ centres, plane, onMove }: Props) {
  const palette = usePalette();
  const dragged = useRef<Position[]>(undefined);
  const letGo = () => {
    if (dragged.current) onMove(dragged.current, true);
    dragged.current = undefined;
  };
  return centres.map((centre, c) => (
    <button
      key={c}
      type="button"
      className="watch-centre plain-button"
      style={{ ...offsetsOf(centre, plane), color: colourOf(palette, c) }}
      aria-label={`Centre ${c + 1}, at ${centre.map((value) => rounded(value, 3)).join(', ')}. Arrow keys move it.`}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={(event) => {
        const { currentTarget, pointerId } = event;
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        dragged.current = centres.with(c, placeUnder(event, currentTarget.parentElement!, plane));
        onMove(dragged.current, false);
      }}
      onLostPointerCapture={letGo}
      onKeyDown={(event) => {
        const place = nudged(centre, event, plane);
        if (!place) return;
        event.preventDefault();
        event.stopPropagation();
        onMove(centres.with(c, place), true);
      }}
    />
  ));
}
