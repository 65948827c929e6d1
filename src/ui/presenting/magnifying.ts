import { useViewportSize } from '@mantine/hooks';
import { useLayoutEffect } from 'react';
import { create } from 'zustand';

/** A result is laid out for about this room, and then magnified to fill the screen, plots and all. */
const SLIDE = { width: 980, height: 560 };
const LEAST_SCALE = 1.3;
const PHONE_WIDTH = 700;
/** What the bar, the heading, and a picture's tabs, title and legend take of a slide's height. */
const AROUND_A_PICTURE = 175;
const LOWEST_PICTURE = 260;

/** The greatest height at which a picture fits on a slide. There is no limit outside a presentation. */
export const useSlideRoom = create(() => Infinity);

export function useMagnifying(): void {
  const { width, height } = useViewportSize();
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const scale = Math.max(
      innerWidth < PHONE_WIDTH ? 1 : LEAST_SCALE,
      Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height),
    );
    style.setProperty('--magnified', String(scale));
    useSlideRoom.setState(Math.max(LOWEST_PICTURE, Math.floor(innerHeight / scale) - AROUND_A_PICTURE));
    return () => {
      style.removeProperty('--magnified');
      useSlideRoom.setState(Infinity);
    };
  }, [width, height]);
}
