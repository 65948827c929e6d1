import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { svgImage } from '../../plot/image';
import type { Inks } from './Card';
import { pictureSizeOf, FULL_STEP, type TreeLayout } from './layout';
import { Picture } from './Picture';

/** Every unfolded node with its card, whatever part of them is on screen. */
export function imageOf(layout: TreeLayout, inks: Inks, format: 'png' | 'svg'): Promise<Blob> {
  const { width, height } = pictureSizeOf(layout, FULL_STEP);
  const holder = document.createElement('div');
  const root = createRoot(holder);
  const props = { layout, inks, width, height, step: FULL_STEP, corner: { x: 0, y: 0 }, idPrefix: 'node' };
  flushSync(() => root.render(<Picture {...props} />));
  const image = svgImage(holder.firstChild!, format);
  root.unmount();
  return image;
}
