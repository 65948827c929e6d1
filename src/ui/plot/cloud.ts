import { clamp } from '@mantine/hooks';
import { rounded } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Line, Mark, Panel } from '../../present/figure';
import type { Area } from './labels';
import { durationText } from '../../table/duration-text';
import { CHARACTER_WIDTH, axisTitleOf } from './text';

/** How a cloud of points is turned, in radians: about its upright axis, and then toward the viewer. */
export interface Turn {
  yaw: number;
  pitch: number;
}

export const FIRST_TURN: Turn = { yaw: -0.6, pitch: 0.35 };

type Corner = [number, number, number];

const SIDES = ['x', 'y', 'z'] as const;
/** A cube from -1 to 1 reaches this far from its centre, with room for labels. */
const REACH = 1.9;
const LONGEST_TITLE = 130;

const reach = (ratio: number): [number, number] => [-REACH * Math.max(1, ratio), REACH * Math.max(1, ratio)];

export interface Caption {
  x: number;
  y: number;
  text: string;
}

/** A panel with depth as a flat one: its points in a wire box, seen from `turn`. */
export function flattened(panel: Panel, { yaw, pitch }: Turn, area: Area): { panel: Panel; captions: Caption[] } {
  const aspect = area.width / area.height;
  const clouds = panel.marks.filter((mark) => mark.type === 'points');
  const ranges = SIDES.map((side) => panel[side]?.range ?? extent(clouds.flatMap((mark) => mark[side] as number[])));
  const inCube = (side: number, value: number) =>
    (2 * (value - ranges[side][0])) / (ranges[side][1] - ranges[side][0]) - 1 || 0;
  // At one scale the box is no cube, and its origin stays at 0, where any arrows start.
  const [farX, farY, farZ] = ranges.map(([low, high]) => (high - low) / 2);
  const sweep = Math.hypot(farX, farY);
  const rise = farZ * Math.cos(pitch) + sweep * Math.abs(Math.sin(pitch));
  const radius = Math.max(sweep / (reach(aspect)[1] - 0.4), rise / (reach(1 / aspect)[1] - 0.25)) || 1;
  const toScale = (value: number, side: number) =>
    (ranges[side][0] + ((value + 1) * (ranges[side][1] - ranges[side][0])) / 2) / radius;
  const project = (corner: Corner, outward: Corner = [0, 0, 0]) => {
    const [x, y, z] = corner.map((value, side) => (panel.equalAxes ? toScale(value, side) : value) + outward[side]);
    const depth = x * Math.sin(yaw) + y * Math.cos(yaw);
    return { x: x * Math.cos(yaw) - y * Math.sin(yaw), y: z * Math.cos(pitch) + depth * Math.sin(pitch) };
  };

  const centre = project([0, 0, 0]);
  const around = (middle: number, ratio: number) => reach(ratio).map((end) => middle + end) as [number, number];

  const edges = SIDES.flatMap((_, side) =>
    [
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ].map((others) => ({
      side,
      at: (along: number, out = 0) =>
        project(
          others.toSpliced(side, 0, along) as Corner,
          others.map((other) => other * out).toSpliced(side, 0, 0) as Corner,
        ),
    })),
  );
  const box: Line = {
    type: 'line',
    colour: 'muted',
    dashed: true,
    x: edges.flatMap(({ at }) => [at(-1).x, at(1).x, 0]),
    y: edges.flatMap(({ at }) => [at(-1).y, at(1).y, null]),
  };
  const titles = SIDES.map((side) => panel[side]!.title);
  // Each axis is labelled on its lowest edge, and the upright one on its leftmost.
  const captions = SIDES.flatMap((name, side) => {
    const outward = (edge: (typeof edges)[number]) => edge.at(0)[name === 'z' ? 'x' : 'y'];
    const [{ at }] = edges.filter((edge) => edge.side === side).sort((a, b) => outward(a) - outward(b));
    const axis = panel[name]!;
    const title = axisTitleOf(axis, titles, LONGEST_TITLE);
    const spell = (end: number) => (axis.format === 'duration' ? durationText(end, 0) : rounded(end, 3));
    // A map's sides can be too short to number, and they share one scale.
    if (panel.equalAxes) return { ...at(0, name === 'z' ? 0.35 : 0.22), text: title };
    return [
      { ...at(-0.88, 0.14), text: spell(ranges[side][0]) },
      { ...at(0, 0.3), text: title },
      { ...at(0.88, 0.14), text: spell(ranges[side][1]) },
    ];
  });
  const keptInSight = (caption: Caption) => {
    const farthest = reach(aspect)[1] * (1 - (caption.text.length * CHARACTER_WIDTH) / area.width);
    return { ...caption, x: clamp(caption.x, centre.x - farthest, centre.x + farthest) };
  };
  const marks = clouds.map((mark): Mark => {
    const seen = mark.x.map((_, i) =>
      project(SIDES.map((name, side) => inCube(side, mark[name]![i] as number)) as Corner),
    );
    return { ...mark, x: seen.map(({ x }) => x), y: seen.map(({ y }) => y) };
  });
  return {
    panel: {
      ...panel,
      x: { title: '', range: around(centre.x, aspect) },
      y: { title: '', range: around(centre.y, 1 / aspect) },
      marks: [box, ...marks],
    },
    captions: captions.map(keptInSight),
  };
}
