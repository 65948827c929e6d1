import { rounded, whole } from '../../../core/words';
import { extent } from '../../../numeric/summary';
import { outcomeText, rowsText, type Branch } from '../../../present/model/tree/branches';
import { colourOf, type Palette } from '../../plot/palette';
import { conditionParts } from './labels';
import { CARD_HEIGHT, type PlacedNode } from './layout';
import { clipped, squeezed, textWidthOf } from './text';

const PADDING = 8;
const BAR = { y: 36, height: 4 };

/** How a tree's outcomes are coloured. */
export interface Inks {
  palette: Palette;
  classes?: readonly string[];
  /** The least and the greatest mean of a regression tree. */
  range: [number, number];
}

export const inksOf = (branches: readonly Branch[], palette: Palette, classes?: readonly string[]): Inks => ({
  palette,
  classes,
  range: extent(branches.map(({ prediction }) => Number(prediction))),
});

const rankOf = ({ prediction }: Branch, { range: [least, greatest] }: Inks) =>
  greatest > least ? ((prediction as number) - least) / (greatest - least) : 1;

/** A class's own colour, or the accent, stronger for a higher mean. */
export function paintOf(branch: Branch, inks: Inks) {
  const { palette, classes } = inks;
  return classes
    ? { fill: colourOf(palette, classes.indexOf(branch.prediction as string)), strength: 1 }
    : { fill: palette.accent, strength: 0.4 + 1.4 * rankOf(branch, inks) };
}

function Mix({ branch, width, inks }: { branch: Branch; width: number; inks: Inks }) {
  if (!inks.classes)
    return <rect x={PADDING} width={2 + (width - 2) * rankOf(branch, inks)} {...BAR} fill={inks.palette.accent} />;
  const before = (k: number) => branch.counts.slice(0, k).reduce((total, count) => total + count, 0);
  return branch.counts.map(
    (count, k) =>
      count > 0 && (
        <rect
          key={k}
          x={PADDING + (width * before(k)) / branch.rows}
          width={(width * count) / branch.rows}
          {...BAR}
          fill={colourOf(inks.palette, k)}
        />
      ),
  );
}

/** The room for an outcome, which is bold and so wider than it measures. */
const roomBeside = (rows: string, width: number) => (width - 2 * PADDING - textWidthOf(rows) - 2) / 1.05;

/** Whether every card has room for the word “rows”. */
export function canNameRows(root: Branch, width: number, { classes = [outcomeText(root)] }: Inks): boolean {
  return classes.every((outcome) => textWidthOf(outcome) < roomBeside(rowsText(root.rows), width));
}

interface Props {
  spot: PlacedNode;
  width: number;
  inks: Inks;
  isChosen: boolean;
  namesRows: boolean;
}

/** A node: the condition that leads to it, its outcome and rows, and its class mix or mean as a bar. */
export function Card({ spot: { branch, isOpen }, width, inks, isChosen, namesRows }: Props) {
  const { palette } = inks;
  const inner = width - 2 * PADDING;
  const [column, demand] = conditionParts(branch, inner);
  const outcome = outcomeText(branch);
  const rows = namesRows ? rowsText(branch.rows) : rounded(branch.rows, 2);
  const isLeaf = branch.children.length === 0;
  const { fill, strength } = paintOf(branch, inks);
  const box = { width, height: CARD_HEIGHT, rx: 6 };
  const badge = isOpen ? '−' : `+${whole(branch.leaves)}`;
  const badgeWidth = 8 + 6.5 * badge.length;
  return (
    <>
      <rect {...box} fill={palette.paper} />
      <rect
        {...box}
        className="tree-card"
        fill={fill}
        fillOpacity={isLeaf ? 0.12 * strength : 0}
        stroke={isChosen ? palette.ink : isLeaf ? fill : palette.line}
        strokeWidth={isChosen ? 2 : 1}
        strokeDasharray={branch.rows === 0 || branch.nodes[0].hiddenLeaves ? '3 3' : undefined}
      />
      <text x={PADDING} y={15} fill={palette.ink}>
        <tspan fill={palette.softInk}>{column}</tspan>
        {demand}
      </text>
      <text x={PADDING} y={30} fill={palette.ink} fontWeight={600}>
        {(inks.classes ? squeezed : clipped)(outcome, roomBeside(rows, width))}
      </text>
      <text x={width - PADDING} y={30} fill={palette.softInk} textAnchor="end" fontSize={10.5}>
        {rows}
      </text>
      <rect x={PADDING} width={inner} {...BAR} fill={palette.grid} />
      <Mix branch={branch} width={inner} inks={inks} />
      {!isLeaf && (
        <g data-folds transform={`translate(${width - 4} ${CARD_HEIGHT / 2})`}>
          <rect x={-6} y={-16} width={badgeWidth + 12} height={32} fill="transparent" />
          <rect y={-7} width={badgeWidth} height={14} rx={7} fill={palette.paper} stroke={palette.muted} />
          <text x={badgeWidth / 2} y={3.5} fill={palette.ink} textAnchor="middle" fontSize={10}>
            {badge}
          </text>
        </g>
      )}
    </>
  );
}
