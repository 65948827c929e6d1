// Browsers refuse larger canvases.
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 16e6;

/** A drawing as a file. It is read at once, so it may leave the page before the promise settles. */
export async function svgImage(svg: Node, format: 'png' | 'svg'): Promise<Blob> {
  const text = new XMLSerializer().serializeToString(svg);
  if (format === 'svg') return new Blob([text], { type: 'image/svg+xml' });

  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
