import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Inks } from './Card';
import { extentOf, FULL_STEP, type Layout } from './layout';
import { Picture } from './Picture';

// Browsers refuse larger canvases.
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 16e6;

/** Every unfolded node with its card, whatever part of them is on screen. */
export async function imageOf(layout: Layout, inks: Inks, format: 'png' | 'svg'): Promise<Blob> {
  const { width, height } = extentOf(layout, FULL_STEP);
  const holder = document.createElement('div');
  const root = createRoot(holder);
  const props = { layout, inks, width, height, step: FULL_STEP, corner: { x: 0, y: 0 }, idPrefix: 'node' };
  flushSync(() => root.render(<Picture {...props} />));
  const text = new XMLSerializer().serializeToString(holder.firstChild!);
  root.unmount();
  if (format === 'svg') return new Blob([text], { type: 'image/svg+xml' });

  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
