import { useMemo } from 'react';
import type { Figure } from '../../present/figure';
import { gridOf } from '../plot/panels';
import { useSlideRoom } from './magnifying';

/** A figure taller than this many slides is a long list, which is better scrolled than squeezed. */
const MOST_SQUEEZED = 1.5;

/** A figure of one panel, lowered to fit on the slide while presenting. */
export function useFitted(figure: Figure): Figure {
  const room = useSlideRoom();
  return useMemo(() => {
    const { height } = gridOf(figure, Infinity);
    const isTooTall = figure.panels.length === 1 && height > room && height <= MOST_SQUEEZED * room;
    return isTooTall ? { ...figure, height: room } : figure;
  }, [figure, room]);
}
