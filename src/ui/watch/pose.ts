import { clamp } from '@mantine/hooks';
import type { Position } from '../../analyses/watch/stage';
import { outlineOf } from '../../present/cluster/ellipse';
import type { Dots, Scene } from '../../present/watch/scene';
import { faded } from '../plot/palette';
import type { PixelPlane } from './geometry';

/** The parts of a scene that move into the next, in pixels. Each is rows of numbers, so two poses can be mixed. */
export type Pose = Record<'dots' | 'cells' | 'ellipses' | 'curve', number[][]>;

type Pen = CanvasRenderingContext2D;

export const radiusOf = ({ x, sizes }: Dots, point: number, { radiusFor }: PixelPlane) =>
  radiusFor(x.length) * clamp(Math.sqrt(sizes?.[point] ?? 1), 0.4, 6);

const channelsOf = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

export function poseOf({ dots, centres = [], hasCells, ellipses = [], curve }: Scene, sheet: PixelPlane): Pose {
  const { x, y, side } = sheet;
  const [across, up] = [x(1) - x(0), y(1) - y(0)];
  return {
    dots: Array.from(dots.x, (value, point) => [
      x(value),
      y(dots.y[point]),
      radiusOf(dots, point, sheet),
      dots.strengths?.[point] ?? 1,
      Number(dots.hollow?.[point] ?? 0),
      ...channelsOf(sheet.inkOf(dots.colours[point])),
    ]),
    cells: centres.map((centre) => [...sheet.pixelOf(centre), Number(hasCells ?? false)]),
    ellipses: ellipses.map((own) => [x(own.x), y(own.y), own.xx * across ** 2, own.xy * across * up, own.yy * up ** 2]),
    curve: Array.from(curve?.x ?? [], (value, at) => [x(value), clamp(y(curve!.y[at]), -side, 2 * side)]),
  };
}

export function mixPoses(from: Pose, to: Pose, share: number): Pose {
  const mix = (part: keyof Pose) =>
    from[part].length === to[part].length
      ? to[part].map((row, i) => row.map((value, j) => share * value + (1 - share) * from[part][i][j]))
      : to[part];
  return { dots: mix('dots'), cells: mix('cells'), ellipses: mix('ellipses'), curve: mix('curve') };
}

/** A centre's cell is what is left once the far side of its bisector with each other centre is clipped away. */
function drawCells(pen: Pen, { cells }: Pose, { side, inkOf }: PixelPlane) {
  const upright = pen.getTransform();
  cells.forEach(([x, y, strength], c) => {
    pen.save();
    for (const [otherX, otherY] of cells.toSpliced(c, 1)) {
      pen.translate((x + otherX) / 2, (y + otherY) / 2);
      pen.rotate(Math.atan2(y - otherY, x - otherX));
      pen.beginPath();
      pen.rect(1, -2 * side, 2 * side, 4 * side);
      pen.clip();
      pen.setTransform(upright);
    }
    pen.fillStyle = faded(inkOf(c), 0.13 * strength);
    pen.fillRect(0, 0, side, side);
    pen.restore();
  });
}

function drawEllipses(pen: Pen, { ellipses }: Pose, { inkOf }: PixelPlane) {
  ellipses.forEach(([x, y, xx, xy, yy], c) => {
    for (const reach of [1, 2]) {
      const outline = outlineOf({ x, y, xx, xy, yy }, reach);
      pen.beginPath();
      outline.x.forEach((across, at) => pen.lineTo(across, outline.y[at]));
      Object.assign(pen, { fillStyle: faded(inkOf(c), 0.11), strokeStyle: inkOf(c), lineWidth: 2.5 / reach });
      pen.fill();
      pen.stroke();
    }
  });
}

function drawDots(pen: Pen, { dots }: Pose, { palette }: PixelPlane) {
  for (const [x, y, radius, strength, hollow, ...channels] of dots) {
    const disc = (size: number, colour: string) => {
      pen.beginPath();
      pen.arc(x, y, size, 0, 2 * Math.PI);
      pen.fillStyle = colour;
      pen.fill();
    };
    disc(1.16 * radius, faded(palette.paper, 0.85 * strength));
    disc(radius, `rgb(${channels.join(' ')} / ${0.2 + 0.8 * strength})`);
    if (hollow) disc(0.62 * hollow * radius, palette.paper);
  }
}

/** Each name goes above its point, or else below, clear of other points if it can be. One that would cover a name is left out. */
function drawNames(pen: Pen, { dots }: Pose, { palette, side }: PixelPlane, names: readonly string[]) {
  const taken: [...Position, number][] = [];
  Object.assign(pen, {
    fillStyle: palette.ink,
    strokeStyle: palette.paper,
    lineWidth: 3,
    textAlign: 'center',
    textBaseline: 'middle',
  });
  names.forEach((name, point) => {
    const [x, y, radius] = dots[point];
    const half = Math.min(pen.measureText(name).width, side / 3) / 2;
    const middle = clamp(x, half + 2, side - half - 2);
    const isFree = (top: number) =>
      taken.every(([left, up, reach]) => Math.abs(left - middle) > reach + half || Math.abs(up - top) > 13);
    const isClear = (top: number) =>
      dots.every(([left, up]) => Math.abs(left - middle) > half + radius || Math.abs(up - top) > radius + 5);
    const tops = [y - radius - 9, y + radius + 10].filter(isFree);
    const top = tops.find(isClear) ?? tops.at(0);
    if (top === undefined) return;
    taken.push([middle, top, half]);
    pen.strokeText(name, middle, top, 2 * half);
    pen.fillText(name, middle, top, 2 * half);
  });
}

export function drawPose(pen: Pen, pose: Pose, sheet: PixelPlane, names: readonly string[] = []): void {
  drawCells(pen, pose, sheet);
  drawEllipses(pen, pose, sheet);
  pen.beginPath();
  for (const [x, y] of pose.curve) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: sheet.palette.ink, lineWidth: 2.5 });
  pen.stroke();
  drawDots(pen, pose, sheet);
  drawNames(pen, pose, sheet, names.slice(0, pose.dots.length));
}
