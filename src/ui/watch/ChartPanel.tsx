import type { Position, AxisRange } from '../../analyses/watch/stage';
import { percent, rounded } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Chart } from '../../present/watch/scene';
import { colourOf, usePalette } from '../plot/palette';
import { GridLines, AXIS_ROOM, ticksIn } from './Axes';
import { linearScale } from './geometry';
import { Panel } from './Panel';

const pathOf = (places: (Position | null)[]) =>
  places
    .filter((place) => place !== null)
    .map((place, at) => `${at ? 'L' : 'M'}${place.join(' ')}`)
    .join('');

/** A measure as far as the scene `at`, with its future faint. */
export function ChartPanel({ chart, at }: { chart: Chart; at: number }) {
  const palette = usePalette();
  const { title, explain, series, format, most = Infinity } = chart;
  const [least, greatest] = extent(series.flatMap(({ values }) => values.filter((value) => value !== null)));
  const [low, high] = [least < 0 ? least : 0, Math.min(most, greatest)];
  const range: AxisRange = high > low ? [low, high] : [low, low + 1];
  const steps: AxisRange = [chart.at[0], Math.max(chart.at.at(-1)!, chart.at[0] + 1)];
  const reading = series.map(({ name, colour, values }, own) => (
    <span key={own} className="watch-reading">
      {name && <i style={{ background: colourOf(palette, colour) }} />}
      {name} <b>{values[at] === null ? '' : format === 'percent' ? percent(values[at]) : rounded(values[at])}</b>
    </span>
  ));
  if (!Number.isFinite(greatest)) return null;
  return (
    <Panel {...{ title, explain, reading }}>
      {(width, height) => {
        const [x, y] = [linearScale(steps, [AXIS_ROOM + 4, width - 14]), linearScale(range, [height - 36, 12])];
        return (
          <>
            <GridLines {...{ range, y, width }} count={Math.max(2, height / 70)} isPercent={format === 'percent'} />
            {ticksIn(steps, 5)
              .filter(({ value }) => Number.isInteger(value))
              .map(({ value, text }) => (
                <text key={value} x={x(value)} y={height - 19} textAnchor="middle">
                  {text}
                </text>
              ))}
            <text x={(AXIS_ROOM + width) / 2} y={height - 3} textAnchor="middle" className="watch-title">
              {chart.across}
            </text>
            {series.map(({ colour, values }, own) => {
              const places = values.map((value, scene): Position | null =>
                value === null ? null : [x(chart.at[scene]), Math.max(-height, y(value))],
              );
              const here = places[at];
              return (
                <g key={own} color={colourOf(palette, colour)}>
                  <path className="watch-line" d={pathOf(places)} opacity={0.18} />
                  <path className="watch-line" d={pathOf(places.slice(0, at + 1))} />
                  {here && <circle className="watch-mark" r={5} style={{ translate: `${here[0]}px ${here[1]}px` }} />}
                </g>
              );
            })}
          </>
        );
      }}
    </Panel>
  );
}
