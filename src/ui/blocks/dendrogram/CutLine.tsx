import { clamp } from '@mantine/hooks';
import { useState, type KeyboardEvent, type PointerEvent } from 'react';
import { counted } from '../../../core/words';
import { magnificationOf } from '../../common/magnified';
import type { Palette } from '../../plot/palette';

const xOf = ({ clientX, currentTarget }: PointerEvent) => clientX / magnificationOf(currentTarget);

const HANDLE = { width: 84, height: 20 };
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 5,
  PageDown: -5,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  k: number;
  most: number;
  x: number;
  /** How far it can be dragged. */
  range: [number, number];
  top: number;
  bottom: number;
  palette: Palette;
  countAt(x: number): number;
  /** `isFinal` is false while it is being dragged. */
  onCut(k: number, isFinal: boolean): void;
}

export function CutLine({
  k,
  most,
  x: restingX,
  range: [least, greatest],
  top,
  bottom,
  palette,
  countAt,
  onCut,
}: Props) {
  const [drag, setDrag] = useState<{ grip: number; x: number }>();
  const x = drag?.x ?? restingX;
  function move(event: PointerEvent) {
    if (!drag) return;
    const next = clamp(xOf(event) - drag.grip, least, greatest);
    setDrag({ ...drag, x: next });
    onCut(countAt(next), false);
  }
  function step(event: KeyboardEvent) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    onCut(clamp(k + STEPS[event.key], 1, most), true);
  }
  const left = Math.max(1, x - HANDLE.width / 2);
  return (
    <g
      className="cut-line"
      role="slider"
      tabIndex={0}
      aria-label="Cut"
      aria-valuemin={1}
      aria-valuemax={most}
      aria-valuenow={k}
      aria-valuetext={counted(k, 'cluster')}
      onKeyDown={step}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ grip: xOf(event) - x, x });
      }}
      onPointerMove={move}
      onLostPointerCapture={() => {
        setDrag(undefined);
        onCut(k, true);
      }}
    >
      <path d={`M${x} ${top}V${bottom}`} stroke="transparent" strokeWidth={10} />
      <path d={`M${x} ${top}V${bottom}`} stroke={palette.ink} strokeWidth={1.25} strokeDasharray="5 4" />
      <rect x={left} y={top - HANDLE.height} {...HANDLE} rx={HANDLE.height / 2} fill={palette.ink} />
      <text
        x={left + HANDLE.width / 2}
        y={top - HANDLE.height / 2}
        dy="0.35em"
        textAnchor="middle"
        fill={palette.paper}
        fontWeight={550}
      >
        {counted(k, 'cluster')}
      </text>
    </g>
  );
}
