import { clamp } from '@mantine/hooks';
import { useEffect, useState } from 'react';

/** A film of any length plays for about this long, within the bounds on a step. */
const FILM_MS = 14_000;
const STEP_MS: [number, number] = [130, 1500];

/** Which of `count` scenes is shown. From the end it stays at the end, while the film changes under it. */
export function usePlayback(count: number) {
  const [wanted, setWanted] = useState(0);
  const [isAsked, setAsked] = useState(false);
  const [speed, setSpeed] = useState(1);
  const last = count - 1;
  const at = Math.min(wanted, last);
  const isPlaying = isAsked && at < last;
  const stepMs = clamp(FILM_MS / count, ...STEP_MS) / speed;

  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setTimeout(() => {
      setWanted(at + 1 < last ? at + 1 : Infinity);
      setAsked(at + 1 < last);
    }, stepMs);
    return () => clearTimeout(timer);
  }, [isPlaying, at, last, stepMs]);

  const show = (scene: number) => setWanted(scene >= last && last > 0 ? Infinity : clamp(scene, 0, last));
  return {
    at,
    last,
    isPlaying,
    stepMs,
    speed,
    setSpeed,
    seek(scene: number) {
      setAsked(false);
      show(scene);
    },
    toggle() {
      if (!isPlaying) show(at === last ? 0 : at + 1);
      setAsked(!isPlaying && (at === last || at + 1 < last));
    },
  };
}

export type Playback = ReturnType<typeof usePlayback>;
