import { ticks } from 'd3-array';
import { rounded } from '../../../core/words';
import type { Palette } from '../../plot/palette';

export const AXIS_HEIGHT = 40;

interface Props {
  highest: number;
  xOf(height: number): number;
  top: number;
  bottom: number;
  palette: Palette;
}

export function HeightAxis({ highest, xOf, top, bottom, palette }: Props) {
  const heights = ticks(0, highest, Math.max(2, (xOf(0) - xOf(highest)) / 90));
  return (
    <g textAnchor="middle" fill={palette.softInk} aria-hidden>
      {heights.map((height) => (
        <g key={height}>
          <path d={`M${xOf(height)} ${top}V${bottom + 4}`} stroke={palette.grid} />
          <text x={xOf(height)} y={bottom + 17}>
            {rounded(height)}
          </text>
        </g>
      ))}
      <path d={`M${xOf(highest)} ${bottom + 4}H${xOf(0)}`} stroke={palette.line} />
      <text x={xOf(highest / 2)} y={bottom + 35} fill={palette.ink} fontSize={12}>
        Height
      </text>
    </g>
  );
}
