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
/** From one depth to the next, and from one leaf to the next, at the closest zoom. */
export const FULL_STEP: Point = { x: WIDEST_CARD + GAP, y: CARD_HEIGHT + 10 };
/** The least at which no cards collide. */
export const SNUG_STEP: Point = { x: NARROWEST_CARD + GAP, y: CARD_HEIGHT + 3 };
/** The middle of the left edge of a card at depth 0 and place 0. */
export const ORIGIN: Point = { x: MARGIN, y: MARGIN + CARD_HEIGHT / 2 };
const MOST_LEAVES_AT_FIRST = 12;

/** A branch in sight, with its depth as x and its place among the leaves as y. */
export interface Spot extends Point {
  branch: Branch;
  isOpen: boolean;
}

export interface Layout {
  /** Each before its children. */
  spots: Spot[];
  /** The greatest x and y. */
  span: Point;
}

export function layOut(root: Branch, open: ReadonlySet<number>): Layout {
  const placed = tree<Branch>()
    .nodeSize([1, 1])
    .separation(() => 1)(hierarchy(root, ({ id, children }) => (open.has(id) ? children : undefined)));
  const top = Math.min(...placed.descendants().map(({ x }) => x));
  const spots: Spot[] = [];
  placed.eachBefore(({ data, depth, x, children }) =>
    spots.push({ branch: data, x: depth, y: x - top, isOpen: children !== undefined }),
  );
  return { spots, span: { x: placed.height, y: Math.max(...spots.map(({ y }) => y)) } };
}

/** The branches to open at first: the largest, for as long as every card fits. */
export function firstOpen(root: Branch, width: number): Set<number> {
  const deepest = Math.floor((width - 2 * MARGIN + GAP) / SNUG_STEP.x) - 1;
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

export const cardWidthAt = (step: Point) => Math.max(NARROWEST_CARD, step.x - GAP);

/** The size of the whole picture. */
export const extentOf = ({ span }: Layout, step: Point): Size => ({
  width: span.x * step.x + cardWidthAt(step) + 2 * MARGIN,
  height: span.y * step.y + CARD_HEIGHT + 2 * MARGIN,
});

/** The steps at which the whole picture fits. */
export function fittingStep({ span }: Layout, { width, height }: Size): Point {
  const room = width - 2 * MARGIN;
  const across = Math.min((room + GAP) / (span.x + 1), (room - NARROWEST_CARD) / span.x);
  const down = (height - CARD_HEIGHT - 2 * MARGIN) / span.y;
  return {
    x: span.x ? Math.min(FULL_STEP.x, across) : FULL_STEP.x,
    y: span.y ? Math.min(FULL_STEP.y, down) : FULL_STEP.y,
  };
}

/**
 * Zooming moves the nodes apart but never shrinks their text. Where cards would collide, those with more rows keep
 * theirs and the rest are drawn as ticks.
 */
export function withCards({ spots }: Layout, step: Point, favoured?: Branch): Set<Spot> {
  const [across, down] = [(cardWidthAt(step) + GAP / 2) / step.x, (CARD_HEIGHT + 2) / step.y];
  const claim = ({ branch }: Spot) => (branch === favoured ? Number.MAX_VALUE : branch.rows);
  const carded: Spot[] = [];
  for (const spot of spots.toSorted((a, b) => claim(b) - claim(a)))
    if (!carded.some(({ x, y }) => Math.abs(y - spot.y) < down && Math.abs(x - spot.x) < across)) carded.push(spot);
  return new Set(carded);
}
