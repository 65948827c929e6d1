import { mean } from 'd3-array';
import { memo } from 'react';
import { rounded } from '../../../core/words';
import type { DendrogramBlock } from '../../../present/dendrogram';
import { faded, type Palette } from '../../plot/palette';
import { shortenerOf } from '../../plot/text';
import type { DendrogramBranch } from './fold';

/** The colours are deepest at this many standard deviations. */
const DEEPEST = 2;
export const LONGEST_HEAT_NAME = 110;

interface Props {
  heat: DendrogramBlock['heat'];
  tips: DendrogramBranch[];
  left: number;
  top: number;
  cellWidth: number;
  lineHeight: number;
  palette: Palette;
}

/** A cell for each line and column. A folded branch shows its mean. */
export const Heat = memo(function Heat({ heat, tips, left, top, cellWidth, lineHeight, palette }: Props) {
  const [low, middle, high] = palette.diverging;
  const shorten = shortenerOf(
    heat.map(({ name }) => name),
    LONGEST_HEAT_NAME,
  );
  return heat.map(({ name, values }, column) => {
    const x = left + column * cellWidth;
    const size = { x, width: cellWidth - 1, height: lineHeight - 1 };
    return (
      <g key={name}>
        <text transform={`translate(${x + cellWidth / 2} ${top - 5}) rotate(-50)`} dy="0.3em" fill={palette.softInk}>
          {shorten(name)}
        </text>
        <rect {...size} y={top} height={tips.length * lineHeight - 1} fill={middle} />
        {tips.map((tip) => {
          const level = mean(values.slice(tip.start, tip.end));
          const isGap = level === undefined;
          const fill = isGap ? palette.paper : faded(level < 0 ? low : high, Math.min(1, Math.abs(level) / DEEPEST));
          return (
            <rect key={tip.start} {...size} y={top + tip.line * lineHeight} fill={fill}>
              <title>{`${name}: ${isGap ? 'missing' : `${rounded(Math.abs(level), 2, 1)} standard deviations ${level < 0 ? 'below' : 'above'} the mean`}`}</title>
            </rect>
          );
        })}
      </g>
    );
  });
});
