import { clamp } from '@mantine/hooks';
import { useState, type HTMLAttributes } from 'react';
import { FIRST_TURN } from './cloud';

const RADIANS_A_PIXEL = 0.01;
const KEY_PIXELS: Record<string, [number, number]> = {
  ArrowLeft: [-15, 0],
  ArrowRight: [15, 0],
  ArrowUp: [0, -15],
  ArrowDown: [0, 15],
};

/** A cloud's turn, and the handlers by which a drag or the arrow keys change it. */
export function useTurn() {
  const [turn, setTurn] = useState(FIRST_TURN);
  const move = (right: number, down: number) =>
    setTurn(({ yaw, pitch }) => ({
      yaw: yaw + right * RADIANS_A_PIXEL,
      pitch: clamp(pitch + down * RADIANS_A_PIXEL, -Math.PI / 2, Math.PI / 2),
    }));
  const handlers: HTMLAttributes<HTMLElement> = {
    tabIndex: 0,
    // Otherwise the sheet that plotly lays over the page on a press would get the mouse's moves.
    onPointerDown({ target, currentTarget, pointerId }) {
      // The legend needs its own clicks.
      if (!(target instanceof Element && target.closest('.legend'))) currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove: ({ buttons, movementX, movementY }) => buttons === 1 && move(movementX, movementY),
    onKeyDown(event) {
      if (!(event.key in KEY_PIXELS)) return;
      event.preventDefault();
      move(...KEY_PIXELS[event.key]);
    },
  };
  return { turn, handlers };
}
