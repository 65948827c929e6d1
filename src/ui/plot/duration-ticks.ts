import type { LayoutAxis } from 'plotly.js';
import { extent } from '../../numeric/summary';
import type { Panel } from '../../present/figure';
import { briefDurationText, durationText } from '../../table/duration-text';
import type { Side } from './categories';
import { placesOf } from './places';

// plotly has no axis for durations, so their ticks are listed.

const [MINUTE, HOUR] = [60, 3600];
const CLOCK_STEPS = [
  ...[1000, 100, 10].flatMap((parts) => [1, 2, 5].map((count) => count / parts)),
  ...[1, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12, 24].map((count) => count * HOUR),
];
const LOG_TICKS = [
  0.001,
  0.01,
  0.1,
  1,
  10,
  MINUTE,
  10 * MINUTE,
  ...[1, 10, 100, 1000, 1e4].map((count) => count * HOUR),
];

/** The pixels that a label needs along each side. */
const PITCH = { x: 64, y: 40 };

/** The shortest round step of at least `least` seconds. */
function stepOver(least: number): number {
  const decade = HOUR * 10 ** Math.floor(Math.log10(least / HOUR));
  return [...CLOCK_STEPS, ...[1, 2, 5, 10].map((count) => count * decade)].find((step) => step >= least)!;
}

function rangeOf(panel: Panel, side: Side, zoomed?: number[]): number[] {
  const axis = panel[side];
  if (zoomed) return axis.scale === 'log' ? zoomed.map((end) => 10 ** end) : zoomed;
  const places = panel.marks.flatMap((mark) => placesOf(mark, side));
  return axis.range ?? extent(places.filter((place) => typeof place === 'number'));
}

/** Ticks at round times, for an axis `length` pixels long. */
export function durationTicks(panel: Panel, side: Side, length: number, zoomed?: number[]): Partial<LayoutAxis> {
  const [low, high] = rangeOf(panel, side, zoomed);
  if (!Number.isFinite(high - low)) return {};
  const step = stepOver((high - low || 2) / Math.min(9, Math.max(2, length / PITCH[side])));
  // plotly pads the range, and panels may share one, so the ticks run on beyond it.
  const even = Array.from({ length: 41 }, (_, at) => step * (Math.round((low + high) / 2 / step) + at - 20));
  const isWideLog = panel[side].scale === 'log' && high > 30 * low;
  const ticks = isWideLog ? LOG_TICKS : even;
  const spell = !isWideLog && step >= MINUTE ? briefDurationText : durationText;
  return { tickvals: ticks, ticktext: ticks.map((tick) => spell(tick).replace('-', '−')), dtick: undefined };
}
