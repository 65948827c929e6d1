import type { LayoutAxis, PlotlyHTMLElement, PlotSelectionEvent } from 'plotly.js';
import type { Axis } from '../../present/figure';
import type { Box } from './box';
import { SIDES, type Side } from './categories';
import { axisName, type Ranges } from './panels';
import { placeOn } from './text';

// Ranges as plotly holds them: dates as text on a clock with no time zone, and a logarithmic axis's ends as powers of ten.

/** A part of a panel, in shares of its width and height from the lower left corner. */
export interface PanelPart extends Box {
  panel: number;
}

const numberOf = (end: number | string) =>
  typeof end === 'number' ? end : Date.parse(end.includes(' ') ? `${end.replace(' ', 'T')}Z` : end);

const rising = (ends: number[]) => ends.toSorted((a, b) => a - b) as [number, number];

export const rangesOf = ({ layout }: PlotlyHTMLElement): Ranges =>
  Object.fromEntries(
    Object.entries(layout as unknown as Record<string, LayoutAxis>)
      .filter(([name]) => /^[xy]axis/.test(name))
      .map(([name, { range }]) => [name, range.map(numberOf) as [number, number]]),
  );

/** The ranges that show a part and nothing else. */
function rangesFor(part: PanelPart, ranges: Ranges): Box {
  const [x, y] = SIDES.map((side) => {
    const [start, end] = ranges[axisName(side, part.panel)];
    return part[side].map((share) => start + share * (end - start)) as [number, number];
  });
  return { x, y };
}

/** The changes of layout that zoom in on a part. */
export function zoomTo(part: PanelPart, ranges: Ranges, axes: Record<Side, Axis>) {
  const shown = rangesFor(part, ranges);
  return Object.fromEntries(
    SIDES.map((side) => [`${axisName(side, part.panel)}.range`, shown[side].map((end) => placeOn(axes[side], end))]),
  );
}

export function boxFor(part: PanelPart, ranges: Ranges, axes: Record<Side, Axis>): Box {
  const shown = rangesFor(part, ranges);
  const [x, y] = SIDES.map((side) => rising(shown[side].map((end) => (axes[side].scale === 'log' ? 10 ** end : end))));
  return { x, y };
}

/** The box that a drag drew, and its panel. */
export function draggedBox({ range }: PlotSelectionEvent): { panel: number; box: Box } {
  const ends = range as unknown as Record<string, (number | string)[]>;
  const id = Object.keys(ends)[0].slice(1);
  const [x, y] = SIDES.map((side) => rising(ends[side + id].map(numberOf)));
  return { panel: Number(id || 1) - 1, box: { x, y } };
}
