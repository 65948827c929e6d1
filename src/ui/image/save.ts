import { Problem } from '../../core/problem';
import { abridged } from '../../core/words';
import { download } from '../common/download';
import { attempt, say } from '../state/status';
import type { ImageSize, Picture } from './picture';
import { DPI, pngOf } from './png';
import { svgOf } from './svg';

export type ImageFormat = 'PNG' | 'SVG';

export const saveImage = (picture: Picture, format: ImageFormat, size?: ImageSize) =>
  attempt('Saving the figure', async () => {
    const name = `${abridged(picture.title, 100)}.${format.toLowerCase()}`;
    const svg = await svgOf(picture, size);
    if (format === 'SVG') return download(name, new Blob([svg.text], { type: 'image/svg+xml' }));
    const { png, dpi } = await pngOf(svg);
    download(name, png);
    if (dpi < DPI)
      say({
        text: `The figure is too large for ${DPI} dpi, and has ${Math.floor(dpi)}. An SVG file keeps every detail.`,
      });
  });

export const copyImage = (picture: Picture, size?: ImageSize) =>
  attempt('Copying the figure', async () => {
    const png = svgOf(picture, size).then(async (svg) => (await pngOf(svg)).png);
    try {
      // The clipboard must be asked while the click lasts, so it gets a promise.
      await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
    } catch {
      await png;
      throw new Problem('The browser does not let this page use the clipboard. Save the figure as a file instead.');
    }
    say({ text: 'The figure is copied.' });
  });
