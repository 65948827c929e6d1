import { crc32Of } from '../../recipe/bundle';
import { PIXELS_AN_INCH } from './picture';
import type { SvgImage } from './svg';

export const DPI = 300;

// Browsers refuse larger canvases.
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 16e6;

const SIGNATURE_LENGTH = 8;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME = 12;

async function resolutionChunk(dpi: number): Promise<Uint8Array<ArrayBuffer>> {
  const chunk = new Uint8Array(CHUNK_FRAME + 9);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9);
  chunk.set(new TextEncoder().encode('pHYs'), 4);
  for (const at of [8, 12]) view.setUint32(at, Math.round(dpi / 0.0254));
  // The unit is the metre.
  chunk[16] = 1;
  view.setUint32(17, await crc32Of(chunk.subarray(4, 17)));
  return chunk;
}

/** A canvas gives no resolution, or the screen's. The right one goes after the header. */
async function withResolution(png: Uint8Array<ArrayBuffer>, dpi: number): Promise<Blob> {
  const view = new DataView(png.buffer);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let at = SIGNATURE_LENGTH; at < png.length; at += CHUNK_FRAME + view.getUint32(at)) {
    const chunk = png.subarray(at, at + CHUNK_FRAME + view.getUint32(at));
    if (String.fromCharCode(...chunk.subarray(4, 8)) !== 'pHYs') chunks.push(chunk);
  }
  return new Blob([png.subarray(0, SIGNATURE_LENGTH), ...chunks.toSpliced(1, 0, await resolutionChunk(dpi))], {
    type: 'image/png',
  });
}

/** At 300 dpi, or for a very large image at as many as a canvas holds. */
export async function pngOf({ text, width, height }: SvgImage): Promise<{ png: Blob; dpi: number }> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const scale = Math.min(
    DPI / PIXELS_AN_INCH,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.round(scale * width), Math.round(scale * height));
  const context = canvas.getContext('2d')!;
  // Rounding may leave the last row of pixels uncovered.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const bytes = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  const dpi = scale * PIXELS_AN_INCH;
  return { png: await withResolution(bytes, dpi), dpi };
}
