import { ticks } from 'd3-array';
import type { ReactNode } from 'react';
import type { AxisRange } from '../../analyses/watch/stage';
import { rounded } from '../../core/words';
import { digitsFor } from '../../present/explore/wording';
import type { Plane } from '../../present/watch/scene';
import { linearScale } from './geometry';

/** The room for a panel's upright axis, in pixels. */
export const AXIS_ROOM = 44;

/** Round values in a range, with their texts. */
export function ticksIn([low, high]: AxisRange, count: number) {
  const values = ticks(low, high, count);
  const isLarge = Math.max(-low, high) >= 1e4 && values.every((value) => value % 1000 === 0);
  const spell = (value: number) => rounded(value, digitsFor(value, (high - low) / count));
  return values.map((value) => ({ value, text: isLarge && value ? `${spell(value / 1000)}k` : spell(value) }));
}

function Ticks({ range, side }: { range: AxisRange; side: 'left' | 'bottom' }) {
  return (
    <div className="watch-ticks" data-side={side} aria-hidden>
      {ticksIn(range, 5).map(({ value, text }) => (
        <span key={value} style={{ [side]: `${linearScale(range, [0, 100])(value)}%` }}>
          {text}
        </span>
      ))}
    </div>
  );
}

export function Axes({
  plane: { titles, ranges },
  isHidden,
  children,
}: {
  plane: Plane;
  isHidden: boolean;
  children: ReactNode;
}) {
  if (isHidden) return children;
  return (
    <div className="watch-axes">
      <div className="watch-up clipped" title={titles[1]}>
        {titles[1]}
      </div>
      <Ticks range={ranges[1]} side="bottom" />
      {children}
      <Ticks range={ranges[0]} side="left" />
      <div className="watch-across clipped" title={titles[0]}>
        {titles[0]}
      </div>
    </div>
  );
}

interface Lines {
  range: AxisRange;
  y: (value: number) => number;
  width: number;
  count: number;
  isPercent?: boolean;
}

export function GridLines({ range, y, width, count, isPercent }: Lines) {
  return ticksIn(range, count).map(({ value, text }) => (
    <g key={value} transform={`translate(0 ${y(value)})`}>
      <path className="watch-grid" d={`M${AXIS_ROOM} 0H${width}`} />
      <text x={AXIS_ROOM - 7} dy="0.35em" textAnchor="end">
        {isPercent ? `${rounded(100 * value)}%` : text}
      </text>
    </g>
  ));
}
