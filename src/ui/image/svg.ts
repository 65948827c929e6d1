import { writable } from '../../core/xml';
import { LIGHT } from '../../present/palette';
import { FONT } from '../theme';
import { fontFacesFor } from './fonts';
import { PIXELS_A_MILLIMETRE, type ImageSize, type Picture } from './picture';

const MARGIN = 10;
const TITLE = { size: 15, weight: 600, line: 20, mostLines: 3 };
const KEY = { size: 12, line: 18, swatch: 10, gap: 14 };
/** Under this a drawing has no room between its axes. */
const LEAST_HEIGHT = 90;

function element(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

function measurer(size: number, weight = 400) {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  context.font = `${weight} ${size}px ${FONT}`;
  return (text: string) => context.measureText(text).width;
}

/** It breaks between words, and within one that is longer than a line. */
function titleLines(title: string, room: number): string[] {
  const widthOf = measurer(TITLE.size, TITLE.weight);
  const words = title.match(/\S+\s*/g) ?? [];
  const lines: string[] = [];
  for (const piece of words.flatMap((word) => (widthOf(word) > room ? Array.from(word) : [word]))) {
    if (lines.length && widthOf((lines.at(-1) + piece).trimEnd()) <= room) lines[lines.length - 1] += piece;
    else if (lines.length < TITLE.mostLines) lines.push(piece);
    else return lines.with(-1, `${lines.at(-1)!.trimEnd().slice(0, -1)}…`);
  }
  return lines;
}

/** The title and any legend, and where they end. */
function headOf({ title, legend = [] }: Picture, room: number) {
  let y = MARGIN;
  const parts = titleLines(title, room).map((line) => {
    y += TITLE.line;
    return element(
      'text',
      { x: MARGIN, y: y - 5, 'font-size': TITLE.size, 'font-weight': TITLE.weight },
      line.trimEnd(),
    );
  });
  const widthOf = measurer(KEY.size);
  let x = Infinity;
  for (const { name, colour } of legend) {
    const width = KEY.swatch + 5 + widthOf(name);
    if (x + width > MARGIN + room) [x, y] = [MARGIN, y + KEY.line];
    parts.push(
      element('rect', { x, y: y - 12, width: KEY.swatch, height: KEY.swatch, rx: 2, fill: colour }),
      element('text', { x: x + KEY.swatch + 5, y: y - 3, 'font-size': KEY.size }, name),
    );
    x += width + KEY.gap;
  }
  return { parts, bottom: y + 4 };
}

export interface SvgImage extends Required<ImageSize> {
  text: string;
}

/** A picture under its title, on white, as a file that needs nothing else. `size` is that of the whole. */
export async function svgOf(
  picture: Picture,
  size: ImageSize = { width: picture.width + 2 * MARGIN },
): Promise<SvgImage> {
  const { width } = size;
  const room = width - 2 * MARGIN;
  const { parts, bottom } = headOf(picture, room);
  const wanted =
    size.height && !picture.hasOwnHeight ? Math.max(LEAST_HEIGHT, size.height - bottom - MARGIN) : undefined;
  const drawing = await picture.draw({ width: room, height: wanted });
  const [across, down] = ['width', 'height'].map((side) => Number(drawing.getAttribute(side)));
  const scale = Math.min(1, room / across);
  const place = { x: MARGIN, y: bottom, width: scale * across, height: scale * down, viewBox: `0 0 ${across} ${down}` };
  for (const [key, value] of Object.entries(place)) drawing.setAttribute(key, String(value));

  const height = bottom + (wanted ?? place.height) + MARGIN;
  const inMillimetres = (pixels: number) => `${Number((pixels / PIXELS_A_MILLIMETRE).toFixed(2))}mm`;
  const svg = element(
    'svg',
    { width: inMillimetres(width), height: inMillimetres(height), viewBox: `0 0 ${width} ${height}` },
    element('title', {}, picture.title),
    element('rect', { width, height, fill: LIGHT.paper }),
    element('g', { 'font-family': FONT, fill: LIGHT.ink }, ...parts),
    drawing,
  );
  svg.append(element('style', {}, await fontFacesFor(svg.textContent)));
  return { text: writable(new XMLSerializer().serializeToString(svg)), width, height };
}
