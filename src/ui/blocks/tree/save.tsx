import { colourOf, lightWith } from '../../../present/palette';
import { rendered } from '../../image/rendered';
import type { Inks } from './Card';
import { pictureSizeOf, FULL_STEP, type TreeLayout } from './layout';
import { keyedClasses } from './Legend';
import { Picture } from './Picture';

/** Every unfolded node with its card, whatever part of them is on screen. */
export function treePicture(layout: TreeLayout, themed: Inks) {
  const inks = { ...themed, palette: lightWith(themed.palette.own) };
  const { width, height } = pictureSizeOf(layout, FULL_STEP);
  const props = { layout, inks, width, height, step: FULL_STEP, corner: { x: 0, y: 0 }, idPrefix: 'node' };
  return {
    width,
    hasOwnHeight: true,
    legend: keyedClasses(inks).map((name, k) => ({ name, colour: colourOf(inks.palette, k) })),
    draw: () => rendered(<Picture {...props} />),
  };
}
