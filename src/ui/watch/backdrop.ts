import type { Position } from '../../analyses/watch/stage';
import type { Scene } from '../../present/watch/scene';
import { bandsOf, boundaryOf } from '../../present/watch/surface';
import { faded } from '../plot/palette';
import type { PixelPlane } from './geometry';
import { radiusOf } from './pose';

// The parts of a scene that fade into the next, rather than move.

type Pen = CanvasRenderingContext2D;

const LEADS = [0, 0.2, 0.4, 0.6, 0.8, 0.95];

function trace(pen: Pen, lines: readonly Position[][], { pixelOf }: PixelPlane) {
  pen.beginPath();
  for (const line of lines) line.forEach((place, at) => pen[at ? 'lineTo' : 'moveTo'](...pixelOf(place)));
}

function stroke(pen: Pen, colour: string, width: number) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

function circle(pen: Pen, [x, y]: Position, radius: number) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawPatches(pen: Pen, { patches = [] }: Scene, sheet: PixelPlane) {
  // Edges between device pixels would show as seams.
  const { a: density } = pen.getTransform();
  const snapped = (pixel: number) => Math.round(pixel * density) / density;
  for (const { x, y, colour, strength } of patches) {
    const [[left, right], [bottom, top]] = [x.map(sheet.x).map(snapped), y.map(sheet.y).map(snapped)];
    pen.fillStyle = faded(sheet.inkOf(colour), 0.05 + 0.16 * strength);
    pen.fillRect(left, top, right - left, bottom - top);
  }
}

function drawSurface(pen: Pen, { surface }: Scene, sheet: PixelPlane) {
  if (!surface) return;
  for (const { colour, bands } of bandsOf(surface, sheet, LEADS)) {
    pen.fillStyle = faded(sheet.inkOf(colour), 0.048);
    for (const rings of bands) {
      trace(pen, rings, sheet);
      pen.fill('evenodd');
    }
  }
  trace(pen, boundaryOf(surface, sheet), sheet);
  stroke(pen, sheet.palette.ink, 2);
}

function drawHulls(pen: Pen, { hulls = [], dots }: Scene, sheet: PixelPlane) {
  const { inkOf, palette, radiusFor } = sheet;
  for (const { corners, colour } of hulls) {
    trace(pen, [[...corners, corners[0]]], sheet);
    // Opaque, so that the wide outline which rounds it does not show over its inside.
    pen.fillStyle = `color-mix(in srgb, ${inkOf(colour)} 20%, ${palette.paper})`;
    pen.fill();
    stroke(pen, pen.fillStyle, 4.4 * radiusFor(dots.x.length));
  }
}

function drawDiscs(pen: Pen, { discs, dots }: Scene, sheet: PixelPlane) {
  if (!discs) return;
  const radius = Math.min(sheet.x(discs.radius) - sheet.x(0), 2 * sheet.side);
  for (const colour of new Set(discs.points.map((point) => dots.colours[point]))) {
    pen.beginPath();
    for (const point of discs.points)
      if (dots.colours[point] === colour) circle(pen, sheet.pixelOf([dots.x[point], dots.y[point]]), radius);
    pen.fillStyle = faded(sheet.inkOf(colour), 0.17);
    pen.fill();
    if (discs.isOutlined) stroke(pen, sheet.palette.ink, 1.5);
  }
}

export function drawBackdrop(pen: Pen, scene: Scene, sheet: PixelPlane): void {
  const { lines = [], margins = [], fresh = [], ringed = [], dots } = scene;
  const { palette } = sheet;
  for (const draw of [drawPatches, drawSurface, drawHulls, drawDiscs]) draw(pen, scene, sheet);
  pen.setLineDash([5, 4]);
  trace(pen, margins, sheet);
  stroke(pen, palette.softInk, 1.25);
  pen.setLineDash([]);
  trace(pen, lines, sheet);
  stroke(pen, palette.softInk, 1.25);
  trace(pen, fresh, sheet);
  stroke(pen, palette.ink, scene.discs ? 1.75 : 3);
  pen.beginPath();
  for (const point of Array.from(ringed))
    circle(pen, sheet.pixelOf([dots.x[point], dots.y[point]]), radiusOf(dots, point, sheet) + sheet.side / 180);
  stroke(pen, palette.ink, Math.max(0.8, sheet.side / 380));
}
