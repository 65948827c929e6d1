import { useEffect, useEffectEvent, useRef } from 'react';
import type { Scene } from '../../present/watch/scene';
import { magnificationOf as magnification } from '../common/magnified';
import { FONT } from '../theme';
import { drawBackdrop } from './backdrop';
import type { PixelPlane } from './geometry';
import { drawPose, mixPoses, poseOf, type Pose } from './pose';

/** Sizes a canvas for the screen's pixels, which also clears it. */
function penFor(side: number, density: number, canvas = document.createElement('canvas')) {
  canvas.width = canvas.height = Math.ceil(side * density);
  const pen = canvas.getContext('2d')!;
  pen.scale(density, density);
  return Object.assign(pen, { lineCap: 'round', lineJoin: 'round', font: `12px ${FONT}` });
}

/** The same curve as the stylesheet's, so that the centres keep pace with their cells. */
const eased = (share: number) => share * share * (3 - 2 * share);

interface Props {
  scene: Scene;
  sheet: PixelPlane;
  names?: string[];
  /** Milliseconds to take over a change. */
  duration: number;
}

/** Draws a scene, moving to it from whatever is on screen. */
export function SceneCanvas({ scene, sheet, names, duration }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef<{ pose: Pose; backdrop: HTMLCanvasElement; side: number }>(undefined);
  const durationNow = useEffectEvent(() => duration);
  useEffect(() => {
    const { side } = sheet;
    const density = devicePixelRatio * magnification(canvas.current!);
    const [pen, next, mixed] = [canvas.current!, undefined, undefined].map((own) => penFor(side, density, own));
    const size = pen.canvas.width / density;
    drawBackdrop(next, scene, sheet);
    const pose = poseOf(scene, sheet);
    const from = shown.current?.side === side && durationNow() > 0 ? shown.current : undefined;
    const [began, span] = [performance.now(), durationNow()];
    let request = 0;
    function draw() {
      const share = from ? eased(Math.min(1, (performance.now() - began) / span)) : 1;
      mixed.clearRect(0, 0, size, size);
      // Added rather than laid over each other, so that what both backdrops hold does not flicker.
      mixed.globalCompositeOperation = 'lighter';
      mixed.globalAlpha = 1 - share;
      if (from) mixed.drawImage(from.backdrop, 0, 0, size, size);
      mixed.globalAlpha = share;
      mixed.drawImage(next.canvas, 0, 0, size, size);
      shown.current = { pose: from ? mixPoses(from.pose, pose, share) : pose, backdrop: mixed.canvas, side };
      pen.clearRect(0, 0, size, size);
      pen.drawImage(mixed.canvas, 0, 0, size, size);
      drawPose(pen, shown.current.pose, sheet, names);
      if (share < 1) request = requestAnimationFrame(draw);
    }
    draw();
    return () => cancelAnimationFrame(request);
  }, [scene, sheet, names]);
  return <canvas ref={canvas} aria-hidden />;
}
