import { useMemo, type ComponentProps } from 'react';
import { verdictText, type Branch } from '../../../present/model/tree/branches';
import { conditionText } from '../../../present/model/tree/conditions';
import { FONT } from '../../theme';
import { canNameRows, Card, paintOf, type Inks } from './Card';
import { overviewLabels } from './labels';
import {
  breadthOf,
  CARD_HEIGHT,
  cardWidthAt,
  hasRoomForCards,
  ORIGIN,
  type TreeLayout,
  type Point,
  type Size,
  type PlacedNode,
} from './layout';
import { FONT_SIZE } from './text';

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
  const [middle, half] = [(from.x + to.x) / 2, Math.max(0.2, width / 2)];
  const curve = (a: Point, b: Point, shift: number) =>
    `${a.x} ${a.y + shift}C${middle} ${a.y + shift} ${middle} ${b.y + shift} ${b.x} ${b.y + shift}`;
  return `M${curve(from, to, -half)}L${curve(to, from, half)}Z`;
}

/** Every branch as a band as wide as its rows, then every node as a tick or a card, measured from the corner. */
function drawing(
  layout: TreeLayout,
  step: Point,
  [top, bottom]: [number, number],
  inks: Inks,
  idPrefix: string,
  chosen?: Branch,
) {
  const width = cardWidthAt(step);
  const hasCards = hasRoomForCards(step);
  const namesRows = canNameRows(layout.spots[0].branch, width, inks);
  const { ink, softInk, paper } = inks.palette;
  const spotOf = new Map(layout.spots.map((spot) => [spot.branch, spot]));
  const placeOf = ({ x, y }: PlacedNode) => ({ x: ORIGIN.x + x * step.x, y: ORIGIN.y + y * step.y });
  const breadth = (branch: Branch) => breadthOf(branch, layout);
  const isNear = (a: PlacedNode, b = a) => Math.max(a.y, b.y) * step.y >= top && Math.min(a.y, b.y) * step.y <= bottom;
  const near = layout.spots.filter((spot) => isNear(spot) || spot.branch === chosen);
  const path = new Set<Branch>();
  for (let at = chosen; at; at = at.parent) path.add(at);

  const bands = layout.spots.flatMap((spot) => {
    const { x, y } = placeOf(spot);
    const start = x + (hasCards ? width : TICK_WIDTH);
    let edge = y - breadth(spot.branch) / 2;
    return (spot.isOpen ? spot.branch.children : []).map((child) => {
      const { fill, strength } = paintOf(child, inks);
      const from = { x: start, y: edge + breadth(child) / 2 };
      edge += breadth(child);
      if (!isNear(spot, spotOf.get(child))) return null;
      const opacity = path.has(child) ? 0.9 : Math.min(0.8, (breadth(child) < 2 ? 0.7 : 0.4) * strength);
      const d = ribbon(from, placeOf(spotOf.get(child)!), breadth(child));
      return <path key={child.id} d={d} fill={fill} stroke={fill} opacity={opacity} />;
    });
  });

  const nodes = near.map((spot) => {
    const { branch } = spot;
    const { x, y } = placeOf(spot);
    const { fill, strength } = paintOf(branch, inks);
    const tall = Math.max(breadth(branch), Math.min(10, Math.max(1.5, step.y - 1)));
    const isChosen = branch === chosen;
    return (
      <g
        key={branch.id}
        id={`${idPrefix}${branch.id}`}
        data-branch={branch.id}
        role="treeitem"
        aria-level={spot.x + 1}
        aria-expanded={branch.children.length > 0 ? spot.isOpen : undefined}
        aria-selected={isChosen}
        transform={`translate(${x} ${y - (hasCards ? CARD_HEIGHT : tall) / 2})`}
      >
        <title>{describe(branch, inks)}</title>
        {hasCards ? (
          <Card spot={spot} width={width} inks={inks} isChosen={isChosen} namesRows={namesRows} />
        ) : (
          <rect
            width={TICK_WIDTH}
            height={tall}
            fill={fill}
            fillOpacity={Math.min(1, strength)}
            stroke={isChosen ? ink : 'transparent'}
            strokeWidth={isChosen ? 2 : Math.min(step.y, 16)}
          />
        )}
      </g>
    );
  });

  const labels = Array.from(
    hasCards ? [] : overviewLabels(layout, near, step, chosen),
    ([spot, { x, y, parts, outcome }]) => (
      <text
        key={spot.branch.id}
        data-branch={spot.branch.id}
        x={placeOf(spot).x + x}
        y={placeOf(spot).y + y}
        fill={ink}
      >
        <tspan fill={softInk}>{parts[0]}</tspan>
        {parts[1]}
        <tspan fontWeight={600}>{outcome}</tspan>
      </text>
    ),
  );
  return (
    <>
      <g strokeWidth={hasCards ? 0.8 : 0.4}>{bands}</g>
      {nodes}
      <g aria-hidden stroke={paper} strokeWidth={3.5} strokeLinejoin="round" paintOrder="stroke">
        {labels}
      </g>
    </>
  );
}

type Props = Size & { layout: TreeLayout; step: Point; corner: Point; inks: Inks; idPrefix: string; chosen?: Branch };

/** All its styling is in attributes, so that it can be saved as it stands. */
export function Picture({ layout, step, corner, inks, idPrefix, chosen, ...svg }: Props & ComponentProps<'svg'>) {
  const { x, y } = step;
  // Only what is within a pane's height of the pane is drawn, and panning redraws it once in each such height.
  const { height } = svg;
  const top = (Math.floor(-corner.y / height) - 1) * height;
  const drawn = useMemo(
    () => drawing(layout, { x, y }, [top, top + 4 * height], inks, idPrefix, chosen),
    [layout, x, y, top, height, inks, idPrefix, chosen],
  );
  return (
    <svg role="tree" fontFamily={FONT} fontSize={FONT_SIZE} {...svg}>
      <rect width="100%" height="100%" fill={inks.palette.paper} />
      <g transform={`translate(${corner.x} ${corner.y})`}>{drawn}</g>
    </svg>
  );
}
