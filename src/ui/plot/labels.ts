import { clamp } from '@mantine/hooks';

// Where to write names beside points. Everything is in pixels, with y running upward.

export interface Spot {
  x: number;
  y: number;
}

export interface Area {
  width: number;
  height: number;
}

export interface Label extends Spot {
  width: number;
  /** The way in which it would best lie from its point, of unit length. Such labels choose first. */
  toward?: Spot;
}

interface Written extends Spot {
  width: number;
  /** Where a line from its point should end, if it had to stand off. */
  leader?: Spot;
}

const HEIGHT = 13;
const DOT = 4;
const GAPS = [6, 15, 27, 42, 60];
/** The four sides first, then the corners, then what lies between. */
const WAYS = [0, 8, 4, 12, 2, 6, 14, 10, 1, 3, 5, 7, 9, 11, 13, 15].map((sixteenths) => ({
  x: Math.cos((sixteenths * Math.PI) / 8),
  y: Math.sin((sixteenths * Math.PI) / 8),
}));

const covers = (box: Written, { x, y }: Spot, margin: number, wider = 0) =>
  Math.abs(box.x - x) < box.width / 2 + margin + wider && Math.abs(box.y - y) < HEIGHT / 2 + margin;

/** Dots along a line, so that labels keep off it as they keep off points. */
export function dotsAlong(from: Spot, to: Spot): Spot[] {
  const count = Math.min(200, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 7));
  return Array.from({ length: count }, (_, k) => ({
    x: to.x + ((from.x - to.x) * k) / count,
    y: to.y + ((from.y - to.y) * k) / count,
  }));
}

/**
 * The centre of each label, or nothing where there is no room. No two overlap. Each takes the place that covers the
 * fewest `dots` and lies nearest its point, and those in the thickest crowd choose first.
 */
export function placeLabels(labels: Label[], dots: Spot[], area: Area) {
  const isNear = (a: Spot, b: Spot, reach: number) => Math.abs(a.x - b.x) < reach && Math.abs(a.y - b.y) < reach;
  const isInside = ({ x, y, width }: Written) =>
    x >= width / 2 && x <= area.width - width / 2 && y >= HEIGHT / 2 && y <= area.height - HEIGHT / 2;
  const urgency = labels.map((label) =>
    label.toward ? 1e6 : labels.filter((other) => isNear(label, other, 40)).length,
  );
  const written = labels.map((): Written | undefined => undefined);
  const obstacles = [...dots];

  for (const index of [...labels.keys()].sort((a, b) => urgency[b] - urgency[a])) {
    const label = labels[index];
    const { width, toward } = label;
    if (!isInside({ ...label, width: 0 })) continue;
    const reach = width + 2 * GAPS[GAPS.length - 1];
    const near = obstacles.filter((dot) => isNear(dot, label, reach) && !isNear(dot, label, 0.5));
    const boxes = written.filter((box) => box !== undefined).filter((box) => isNear(box, label, reach + box.width));
    // An arrow's name must be written even over a dense cloud. A point's can wait for the pointer.
    let least = toward ? Infinity : 12;
    for (const [ring, gap] of GAPS.entries()) {
      for (const [rank, way] of WAYS.entries()) {
        let cost = (ring ? 1.5 + ring : 0) + (toward ? 2 - 2 * (way.x * toward.x + way.y * toward.y) : rank / 20);
        const end = { x: label.x + gap * way.x, y: label.y + gap * way.y };
        const box = {
          x: end.x + (clamp(2 * way.x, -1, 1) * width) / 2,
          y: end.y + (clamp(2 * way.y, -1, 1) * HEIGHT) / 2,
          width,
        };
        if (cost >= least || !isInside(box)) continue;
        if (boxes.some((other) => covers(box, other, HEIGHT / 2, other.width / 2 - 2))) continue;
        if (ring && dotsAlong(label, end).some((dot) => boxes.some((other) => covers(other, dot, 0)))) continue;
        // A label that all but touches another point could be taken for its name.
        const crowding = near.reduce(
          (sum, dot) => sum + (covers(box, dot, DOT) ? 8 : covers(box, dot, 2.5 * DOT) ? 0.7 : 0),
          0,
        );
        cost += toward ? Math.min(6, crowding) : crowding;
        if (cost < least) [least, written[index]] = [cost, { ...box, leader: ring ? end : undefined }];
      }
    }
    const leader = written[index]?.leader;
    if (leader) obstacles.push(...dotsAlong(label, leader));
  }
  return written;
}
