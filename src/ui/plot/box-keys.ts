import { clamp } from '@mantine/hooks';
import type { KeyboardEvent } from 'react';
import type { Box } from './box';
import type { Side } from './categories';

/** The box's sides lie on a grid of this many steps. */
export const BOX_STEPS = 40;
export const FIRST_BOX: Box = { x: [12, 28], y: [12, 28] };
const ARROWS: Record<string, [Side, number]> = {
  ArrowLeft: ['x', -1],
  ArrowRight: ['x', 1],
  ArrowDown: ['y', -1],
  ArrowUp: ['y', 1],
};

/** The box, in steps, after an arrow has moved it or with Shift sized it. Nothing after any other key. */
export function boxAfter(box: Box, { key, shiftKey }: KeyboardEvent): Box | undefined {
  if (!(key in ARROWS)) return undefined;
  const [side, way] = ARROWS[key];
  const [low, high] = box[side];
  const moved = clamp(low + way, 0, BOX_STEPS - (high - low));
  const size = clamp(high - low + way, 1, BOX_STEPS);
  const start = Math.min(low, BOX_STEPS - size);
  return { ...box, [side]: shiftKey ? [start, start + size] : [moved, moved + high - low] };
}
