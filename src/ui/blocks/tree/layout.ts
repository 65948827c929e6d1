import { hierarchy, tree } from 'd3-hierarchy';
import type { Branch } from '../../../present/model/tree/branches';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const CARD_HEIGHT = 46;
const [NARROWEST_CARD, WIDEST_CARD] = [116, 200];
/** The room for branches between one depth's cards and the next's. */
const GAP = 32;
export const MARGIN = 16;
/** Both margins, and the handle that sticks out of a folded card. */
export const SIDE_ROOM = 2 * MARGIN + 16;
/** From one depth to the next, and from one leaf to the next, at the closest zoom. */
export const FULL_STEP: Point = { x: WIDEST_CARD + GAP, y: CARD_HEIGHT + 10 };
/** The least at which no cards collide. */
export const SNUG_STEP: Point = { x: NARROWEST_CARD + GAP, y: CARD_HEIGHT + 3 };
/** The middle of the left edge of a card at depth 0 and place 0. */
export const ORIGIN: Point = { x: MARGIN, y: MARGIN + CARD_HEIGHT / 2 };
const WIDEST_BRANCH = 34;
const MOST_LEAVES_AT_FIRST = 12;

/** A branch in sight, with its depth as x and its place among the leaves as y. */
export interface PlacedNode extends Point {
  branch: Branch;
  isOpen: boolean;
  /** The leaves in sight below it. */
  leaves: number;
}

export interface TreeLayout {
  /** Each before its children. */
  spots: PlacedNode[];
  /** The greatest x and y. */
  span: Point;
}

export function layOut(root: Branch, open: ReadonlySet<number>): TreeLayout {
  const placed = tree<Branch>()
    .nodeSize([1, 1])
    .separation(() => 1)(hierarchy(root, ({ id, children }) => (open.has(id) ? children : undefined)).count());
  const top = Math.min(...placed.descendants().map(({ x }) => x));
  const spots: PlacedNode[] = [];
  placed.eachBefore(({ data, depth, x, children, value }) =>
    spots.push({ branch: data, x: depth, y: x - top, isOpen: children !== undefined, leaves: value! }),
  );
  return { spots, span: { x: placed.height, y: Math.max(...spots.map(({ y }) => y)) } };
}

/** The branches to open at first: the largest, for as long as every card fits. */
export function firstOpen(root: Branch, width: number): Set<number> {
  const deepest = Math.floor((width - SIDE_ROOM + GAP) / SNUG_STEP.x) - 1;
  const open = new Set<number>();
  const waiting = [{ branch: root, depth: 0 }];
  let leaves = 1;
  for (let next = waiting.pop(); next; next = waiting.sort((a, b) => a.branch.rows - b.branch.rows).pop()) {
    const { branch, depth } = next;
    const more = branch.children.length - 1;
    if (more < 0 || (depth > 0 && (depth >= deepest || leaves + more > MOST_LEAVES_AT_FIRST))) continue;
    open.add(branch.id);
    leaves += more;
    waiting.push(...branch.children.map((child) => ({ branch: child, depth: depth + 1 })));
  }
  return open;
}

/** A branch is as wide as its rows. */
export const breadthOf = ({ rows }: Branch, { spots }: TreeLayout) => (WIDEST_BRANCH * rows) / spots[0].branch.rows;

export const cardWidthAt = (step: Point) => Math.max(NARROWEST_CARD, step.x - GAP);

/** The size of the whole picture. */
export const pictureSizeOf = ({ span }: TreeLayout, step: Point): Size => ({
  width: span.x * step.x + cardWidthAt(step) + SIDE_ROOM,
  height: span.y * step.y + CARD_HEIGHT + 2 * MARGIN,
});

/** The steps at which the whole picture fits. */
export function fittingStep({ span }: TreeLayout, { width, height }: Size): Point {
  const room = width - SIDE_ROOM;
  const across = Math.min((room + GAP) / (span.x + 1), (room - NARROWEST_CARD) / span.x);
  const down = (height - CARD_HEIGHT - 2 * MARGIN) / span.y;
  return {
    x: span.x ? Math.min(FULL_STEP.x, across) : FULL_STEP.x,
    y: span.y ? Math.min(FULL_STEP.y, down) : FULL_STEP.y,
  };
}

/** Zooming moves the nodes apart but never shrinks their text. Too close for cards, they are drawn as ticks. */
export const hasRoomForCards = (step: Point) => step.x >= SNUG_STEP.x && step.y >= SNUG_STEP.y;
