import { outcomeText, type Branch } from '../../../present/model/tree/branches';
import { demandText } from '../../../present/model/tree/conditions';
import { breadthOf, cardWidthAt, MARGIN, type TreeLayout, type Point, type PlacedNode } from './layout';
import { clipped, squeezed, textWidthOf } from './text';

const LINE = 14;
const WIDEST_LABEL = 150;
/** In a crowd, a node is named only if its leaves take up this much height. */
const LEAST_HEIGHT_NAMED = 44;

/** A branch's column and what it asks of it, cut to fit. The name gives way first, so that numbers stay whole. */
export function conditionParts({ condition }: Branch, room: number): [string, string] {
  if (!condition) return ['', 'All rows'];
  const hasLevels = 'levels' in condition;
  const demand = hasLevels ? condition.levels.slice(0, 20).join(', ') : demandText(condition);
  const name = clipped(condition.column, Math.max(hasLevels ? 0.4 * room : 20, room - textWidthOf(`: ${demand}`)));
  const column = `${name}${hasLevels ? ':' : ''} `;
  const cut = hasLevels && condition.levels.length === 1 ? squeezed : clipped;
  return [column, cut(demand, room - textWidthOf(column))];
}

/** Text beside a tick: `x` and `y` are where it starts, from the tick's middle. */
export interface NodeLabel extends Point {
  parts: [string, string];
  outcome: string;
}

type Box = Point & { width: number };

/** Labels for the overview. Where they would collide, more rows win. */
export function overviewLabels(
  layout: TreeLayout,
  spots: readonly PlacedNode[],
  step: Point,
  favoured?: Branch,
): Map<PlacedNode, NodeLabel> {
  const { span } = layout;
  const claim = ({ branch }: PlacedNode) => (branch === favoured ? Number.MAX_VALUE : branch.rows);
  const wanting = spots.filter(
    ({ branch, leaves }) => branch === favoured || step.y >= LINE || leaves * step.y >= LEAST_HEIGHT_NAMED,
  );
  const labels = new Map<PlacedNode, NodeLabel>();
  const isCrowded = step.y < 2 * LINE;
  // Where there is room, labels keep clear of the ticks too.
  const taken: Box[] = isCrowded ? [] : spots.map(({ x, y }) => ({ x: x * step.x + 2.5, y: y * step.y + 4, width: 0 }));
  const isFree = ({ x, y, width }: Box) =>
    !taken.some((box) => Math.abs(box.y - y) < LINE && x < box.x + box.width + 6 && box.x < x + width + 6);
  for (const spot of wanting.sort((a, b) => claim(b) - claim(a))) {
    const outcome = spot.isOpen ? '' : ` → ${clipped(outcomeText(spot.branch), WIDEST_LABEL / 2)}`;
    const room = (span.x - spot.x) * step.x + cardWidthAt(step) + MARGIN - textWidthOf(outcome);
    const parts = conditionParts(spot.branch, Math.min(WIDEST_LABEL, room));
    const width = textWidthOf(parts.join('') + outcome);
    const [middle, clear] = [
      -Math.min(width / 2, spot.x * step.x + 8),
      Math.max(5, breadthOf(spot.branch, layout) / 2),
    ];
    const offsets = [
      ...(spot.isOpen ? [] : [{ x: 9, y: 4 }]),
      ...(spot.x > 0 && width + 30 < step.x ? [{ x: -width - 4, y: 4 }] : []),
      { x: middle, y: -clear - 5.5 },
      { x: middle, y: clear + 13.5 },
    ];
    const boxAt = ({ x, y }: Point) => ({ x: spot.x * step.x + x, y: spot.y * step.y + y, width });
    // In a crowd, a label anywhere but in its first place could be taken for a neighbour's.
    const offset = offsets.slice(0, isCrowded ? 1 : undefined).find((at) => isFree(boxAt(at)));
    if (!offset) continue;
    taken.push(boxAt(offset));
    labels.set(spot, { ...offset, parts, outcome });
  }
  return labels;
}
