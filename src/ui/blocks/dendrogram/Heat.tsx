import { memo } from 'react';
import { rounded } from '../../../core/words';
import type { DendrogramBlock } from '../../../present/dendrogram';
import { faded, type Palette } from '../../plot/palette';
import { shortened } from '../../plot/text';
import type { Branch } from './fold';

/** The colours are deepest at this many standard deviations. */
const DEEPEST = 2;
export const LONGEST_HEAT_NAME = 110;

interface Props {
  heat: DendrogramBlock['heat'];
  tips: Branch[];
  left: number;
  top: number;
  cellWidth: number;
  lineHeight: number;
  palette: Palette;
}

function meanOver(values: (number | null)[], { start, end }: Branch): number {
  const known = values.slice(start, end).filter((value) => value !== null);
  return known.reduce((sum, value) => sum + value, 0) / known.length;
}

/** A cell for each line and column. A folded branch shows its mean. */
export const Heat = memo(function Heat({ heat, tips, left, top, cellWidth, lineHeight, palette }: Props) {
  const [low, middle, high] = palette.diverging;
  return heat.map(({ name, values }, column) => {
    const x = left + column * cellWidth;
    const size = { x, width: cellWidth - 1, height: lineHeight - 1 };
    return (
      <g key={name}>
        <text transform={`translate(${x + cellWidth / 2} ${top - 5}) rotate(-50)`} dy="0.3em" fill={palette.softInk}>
          {shortened(name, LONGEST_HEAT_NAME)}
        </text>
        <rect {...size} y={top} height={tips.length * lineHeight - 1} fill={middle} />
        {tips.map((tip) => {
          const mean = meanOver(values, tip);
          const isGap = Number.isNaN(mean);
          const fill = isGap ? palette.paper : faded(mean < 0 ? low : high, Math.min(1, Math.abs(mean) / DEEPEST));
          return (
            <rect key={tip.start} {...size} y={top + tip.line * lineHeight} fill={fill}>
              <title>{`${name}: ${isGap ? 'missing' : `${rounded(Math.abs(mean), 2, 1)} standard deviations ${mean < 0 ? 'below' : 'above'} the mean`}`}</title>
            </rect>
          );
        })}
      </g>
    );
  });
});
