import type { KeyboardEvent } from 'react';
import type { Branch } from '../../../present/model/tree/branches';
import type { TreeLayout, Point } from './layout';

const PAN = 80;
export const ZOOM = 1.6;

export interface Controls {
  goTo(branch: Branch): void;
  fold(branch: Branch): void;
  select(branch: Branch): void;
  pan(by: Point): void;
  zoom(factor: number): void;
  fit(): void;
}

const PANS: Record<string, Point> = {
  ArrowLeft: { x: PAN, y: 0 },
  ArrowRight: { x: -PAN, y: 0 },
  ArrowUp: { x: 0, y: PAN },
  ArrowDown: { x: 0, y: -PAN },
};

/** The keys of an ARIA tree, with more to pan and zoom. */
export function onTreeKey(
  event: KeyboardEvent,
  { spots }: TreeLayout,
  chosen: Branch | undefined,
  controls: Controls,
): void {
  const at = spots.findIndex((spot) => spot.branch === chosen);
  const { branch, isOpen } = spots[Math.max(0, at)];
  const step = (to: number) => controls.goTo((spots[to] ?? { branch }).branch);
  const acts: Record<string, () => void> = {
    ArrowDown: () => step(at + 1),
    ArrowUp: () => step(at - 1),
    ArrowRight: () => (isOpen ? controls.goTo(branch.children[0]) : controls.fold(branch)),
    ArrowLeft: () => (isOpen ? controls.fold(branch) : controls.goTo(branch.parent ?? branch)),
    Home: () => step(0),
    End: () => step(spots.length - 1),
    Enter: () => controls.select(branch),
    ' ': () => controls.select(branch),
    '+': () => controls.zoom(ZOOM),
    '=': () => controls.zoom(ZOOM),
    '-': () => controls.zoom(1 / ZOOM),
    '0': () => controls.fit(),
  };
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(acts, event.key)) return;
  event.preventDefault();
  if (event.shiftKey && event.key in PANS) controls.pan(PANS[event.key]);
  else acts[event.key]();
}
