import { useMemo, type ComponentProps } from 'react';
import { verdictText, type Branch } from '../../../present/model/tree/branches';
import { conditionText } from '../../../present/model/tree/conditions';
import { FONT } from '../../theme';
import { Card, paintOf, type Inks } from './Card';
import { CARD_HEIGHT, cardWidthAt, ORIGIN, withCards, type Layout, type Point, type Size, type Spot } from './layout';

const WIDEST_BRANCH = 34;
const TICK_WIDTH = 5;

const descriptions = new WeakMap<Branch, string>();

function describe(branch: Branch, { classes }: Inks): string {
  if (!descriptions.has(branch))
    descriptions.set(
      branch,
      `${branch.condition ? conditionText(branch.condition) : 'All rows'}: ${verdictText(branch, classes)}`,
    );
  return descriptions.get(branch)!;
}

function ribbon(from: Point, to: Point, width: number): string {
  const [middle, half] = [(from.x + to.x) / 2, Math.max(0.4, width / 2)];
  const curve = (a: Point, b: Point, shift: number) =>
    `${a.x} ${a.y + shift}C${middle} ${a.y + shift} ${middle} ${b.y + shift} ${b.x} ${b.y + shift}`;
  return `M${curve(from, to, -half)}L${curve(to, from, half)}Z`;
}

/** Every branch as a band as wide as its rows, then every node as a tick or a card, measured from the corner. */
function drawing(layout: Layout, step: Point, inks: Inks, idPrefix: string, chosen?: Branch) {
  const width = cardWidthAt(step);
  const carded = withCards(layout, step, chosen);
  const spotOf = new Map(layout.spots.map((spot) => [spot.branch, spot]));
  const placeOf = ({ x, y }: Spot) => ({ x: ORIGIN.x + x * step.x, y: ORIGIN.y + y * step.y });
  const breadth = ({ rows }: Branch) => (WIDEST_BRANCH * rows) / layout.spots[0].branch.rows;
  const path = new Set<Branch>();
  for (let at = chosen; at; at = at.parent) path.add(at);

  const bands = layout.spots.flatMap((spot) => {
    const { x, y } = placeOf(spot);
    // A card that overhangs the next depth hides the start of its branches.
    const start = x + (carded.has(spot) && width < step.x ? width : TICK_WIDTH);
    let edge = y - breadth(spot.branch) / 2;
    return (spot.isOpen ? spot.branch.children : []).map((child) => {
      const { fill, strength } = paintOf(child, inks);
      const from = { x: start, y: edge + breadth(child) / 2 };
      edge += breadth(child);
      const opacity = path.has(child) ? 0.9 : Math.min(0.8, (breadth(child) < 2 ? 0.7 : 0.4) * strength);
      const d = ribbon(from, placeOf(spotOf.get(child)!), breadth(child));
      return <path key={child.id} d={d} fill={fill} fillOpacity={opacity} />;
    });
  });

  const nodes = layout.spots.map((spot) => {
    const { branch } = spot;
    const { x, y } = placeOf(spot);
    const { fill, strength } = paintOf(branch, inks);
    const tall = Math.max(breadth(branch), Math.min(10, Math.max(1.5, step.y - 1)));
    const hasCard = carded.has(spot);
    return (
      <g
        key={branch.id}
        id={`${idPrefix}${branch.id}`}
        data-branch={branch.id}
        role="treeitem"
        aria-level={spot.x + 1}
        aria-expanded={branch.children.length > 0 ? spot.isOpen : undefined}
        aria-selected={branch === chosen}
        transform={`translate(${x} ${y - (hasCard ? CARD_HEIGHT : tall) / 2})`}
      >
        <title>{describe(branch, inks)}</title>
        {hasCard ? (
          <Card spot={spot} width={width} inks={inks} isChosen={branch === chosen} />
        ) : (
          <rect width={TICK_WIDTH} height={tall} fill={fill} fillOpacity={Math.min(1, strength)} />
        )}
      </g>
    );
  });
  // Cards lie over ticks.
  const drawn = (hasCard: boolean) => nodes.filter((_, at) => carded.has(layout.spots[at]) === hasCard);
  return [<g key="bands">{bands}</g>, ...drawn(false), ...drawn(true)];
}

type Props = Size & { layout: Layout; step: Point; corner: Point; inks: Inks; idPrefix: string; chosen?: Branch };

/** All its styling is in attributes, so that it can be saved as it stands. */
export function Picture({ layout, step, corner, inks, idPrefix, chosen, ...svg }: Props & ComponentProps<'svg'>) {
  const { x, y } = step;
  const drawn = useMemo(
    () => drawing(layout, { x, y }, inks, idPrefix, chosen),
    [layout, x, y, inks, idPrefix, chosen],
  );
  return (
    <svg role="tree" fontFamily={FONT} fontSize={11.5} {...svg}>
      <rect width="100%" height="100%" fill={inks.palette.paper} />
      <g transform={`translate(${corner.x} ${corner.y})`}>{drawn}</g>
    </svg>
  );
}
