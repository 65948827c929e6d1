import { rounded } from '../../../core/words';
import type { Palette } from '../../plot/palette';

export const AXIS_HEIGHT = 40;

interface Props {
  highest: number;
  xOf(this: void, height: number): number;
  top: number;
  bottom: number;
  palette: Palette;
}

export function HeightAxis({ highest, xOf, top, bottom, palette }: Props) {
  const rough = highest / Math.max(2, (xOf(0) - xOf(highest)) / 70);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((multiple) => multiple * unit >= rough)!;
  const ticks = Array.from({ length: Math.floor(highest / step) + 1 }, (_, i) => i * step);
  return (
    <g textAnchor="middle" fill={palette.softInk} aria-hidden>
      {ticks.map((height) => (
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
