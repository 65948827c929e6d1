import { indexOfMax } from '../../numeric/summary';
import type { Annotated, Axis, Panel } from '../../present/figure';
import type { Categories } from './categories';
import type { Palette } from './palette';
import { CHARACTER_WIDTH, escaped, fitted, valueText } from './text';

// What every kind of mark needs to become plotly's traces.

/** What of the figure is selected. */
export interface Highlight {
  hasRow(row: number): boolean;
  /** How many selected rows meet a bar's condition. */
  countFor(condition: string): number;
}

export interface TraceContext {
  panel: Panel;
  categories: Categories;
  palette: Palette;
  highlight?: Highlight;
  /** The points in the whole panel. The more there are, the lighter each is drawn. */
  crowd: number;
  /** In pixels: the panel's width, and the figure's height. */
  width: number;
  height: number;
}

export type Trace = Record<string, unknown>;

export const spelt = (axis: Axis, value: number | string) => escaped(valueText(axis, value));

export const reading = (axis: Axis, value: number | string) =>
  `${axis.title && `${fitted(axis.title, 240)}: `}${spelt(axis, value)}`;

export const errorReading = (axis: Axis, { errors }: Annotated, i: number) =>
  errors?.[i]?.map((end) => spelt(axis, end)).join(' to ');

/** plotly's error bars around `values`, with caps that reach `cap` pixels each way. */
export const errorBars = ({ errors }: Annotated, values: (number | null)[], color: string, cap: number) =>
  errors && {
    array: errors.map((ends, i) => ends && ends[1] - values[i]!),
    arrayminus: errors.map((ends, i) => ends && values[i]! - ends[0]),
    color,
    thickness: 1.25,
    width: cap,
  };

/** plotly's ranges leave room for markers but not for texts, so unseen markers stand for those at either end of x. */
export function roomForTexts(texts: string[], x: (number | null)[], y: number[], hasTwoEnds = false): Trace {
  const signs = hasTwoEnds ? [1, -1].filter((sign) => x.some((value) => sign * value! > 0)) : [1];
  const ends = signs.map((sign) => indexOfMax(x.map((value) => (value === null ? -Infinity : sign * value))));
  return {
    mode: 'markers',
    x: ends.map((end) => x[end]),
    y: ends.map((end) => y[end]),
    marker: { size: ends.map((end) => 1.2 * texts[end].length * CHARACTER_WIDTH), opacity: 0 },
    hoverinfo: 'skip',
  };
}

export const hover = (lines: (string | false | undefined)[]) => lines.filter(Boolean).join('<br>');
