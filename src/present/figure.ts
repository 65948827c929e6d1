import type { Period } from '../analyses/explore/periods';
import type { LegendPlace } from '../analyses/figure-options';
import type { ItemPick } from '../baskets/pick';
import type { Action } from './action';

// A picture as plain data. It knows nothing of the library that draws it, and all its text is plain text.

/** A role in the theme, or a place in the palette. A level's colour is its index among its column's levels. */
export type Colour = 'accent' | 'contrast' | 'muted' | 'faint' | number;

export interface Axis {
  title: string;
  /** Dates are milliseconds. Categories stand in the order in which the marks name them. */
  scale?: 'linear' | 'log' | 'date' | 'category';
  /** On an axis of dates, what each mark sums up. Marks stand at its start or its middle, and ticks name it. */
  period?: Period;
  range?: [number, number];
  /** The user's own ends. */
  limits?: { min?: number; max?: number };
  /** The title is the user's, and nothing is added to it. */
  hasOwnTitle?: boolean;
  /** Places along it mean nothing, so it is not drawn. */
  isHidden?: boolean;
  /** For a diagram: what stands at 0, 1, 2 and so on. Marks give their places as numbers, which hovers leave out. */
  names?: string[];
  /** A duration is in seconds. */
  format?: 'percent' | 'duration';
  /** It counts something, so its ticks are whole numbers. */
  whole?: boolean;
  /** The column of the prepared table that this axis shows. A box drawn over it selects rows that were thinned out too. */
  column?: string;
  /** In place of `column`, where the axis shows a column's levels, or figures in its unit such as means. */
  about?: string;
  /** That column's own, which follows the title as far as there is room. */
  description?: string;
}

interface Styled {
  /** Named marks appear in the legend. */
  name?: string;
  colour?: Colour;
}

interface Linked {
  /** For each bar, box or cell, the condition that its rows meet. It makes them selectable. */
  conditions?: string[];
}

interface Picking {
  /** For each point or bar, the items whose baskets a click on it selects. */
  picks?: ItemPick[];
}

export interface PointsMark extends Styled, Picking {
  type: 'points';
  x: number[];
  y: (number | string)[];
  /** With depth, the panel is a cloud that the user turns. */
  z?: number[];
  /** Each point's row number. It makes the points selectable. */
  rows?: number[];
  /** What the rows of its group meet, drawn or not. With it, a box beside a hidden group still reaches those not drawn. */
  condition?: string;
  /** Shown on hover, in place of the row number. */
  labels?: string[];
  /** Colours the points along a sequential scale, titled by `name`. */
  shade?: number[];
  /** Each point's area shows one of `values`. All marks of the figure share the `range`. */
  sizes?: { name: string; values: number[]; range: [number, number] };
  /** For each point, what a click on it does. Say so in `labels`. */
  actions?: Action[];
  /** The labels are also written beside the points, wherever there is room. */
  named?: boolean;
  /** Written in place of labels that are too long, with a key elsewhere. */
  tags?: string[];
  /** Each point is drawn as the tip of an arrow from the origin, in ink unless it has a colour. */
  arrows?: boolean;
  /** A hollow ring, the large marker of a group's centre, or a diagram's node, in place of a dot. */
  symbol?: 'ring' | 'centre' | 'node';
  /** Written to the right of each point, where the axis's range leaves room. */
  beside?: string[];
}

export interface Line extends Styled {
  type: 'line';
  x: number[];
  /** A null breaks the line. */
  y: (number | null)[];
  dashed?: boolean;
  /** From 0 to 1: how thick and how solid it is drawn. */
  strength?: number;
  /** Each stretch ends in an arrowhead, just short of the node that it leads to. */
  pointed?: boolean;
  /** A dot at each vertex. */
  dotted?: boolean;
}

export interface Band extends Styled {
  type: 'band';
  x: number[];
  low: number[];
  high: number[];
}

/** What may go with each bar, or each point of a series. */
export interface Annotated {
  /** The ends of its error bar. */
  errors?: ([low: number, high: number] | null)[];
  /** Its value in words, written beside it. */
  texts?: string[];
}

/** A statistic at each place along x, or along y if `horizontal`. */
export interface Series extends Styled, Linked, Annotated {
  type: 'series';
  at: number[];
  /** A null breaks the line. */
  values: (number | null)[];
  /** Shown on hover, in place of the place. */
  labels: string[];
  horizontal?: boolean;
  joined?: boolean;
  dotted?: boolean;
  /** It is an area, whose values stand on these. */
  bases?: number[];
}

/** Several in a panel stack, unless the panel groups them. */
export interface Bars extends Styled, Linked, Picking, Annotated {
  type: 'bars';
  /** Centres or category names. They run along y if `horizontal`. */
  at: (number | string)[];
  lengths: number[];
  /** Where each starts, if not at zero. These do not stack. */
  bases?: number[];
  /** In the axis's units, for a histogram. */
  width?: number;
  /** In place of `width`, for periods, or bins on a log axis. */
  widths?: number[];
  /** Others stand on them, so their texts go inside. */
  stacked?: boolean;
  horizontal?: boolean;
  /** Shown on hover, in place of the centre. */
  labels?: string[];
  /** The lengths are counts of rows, so the selected share of each bar can be drawn. */
  countsRows?: boolean;
}

export interface BoxMark {
  name: string;
  /** Its place on an axis that has `names`. Otherwise its name is its category. */
  at?: number;
  colour?: Colour;
  low: number;
  q1: number;
  median: number;
  q3: number;
  high: number;
  /** A violin around it: at each value, its breadth as a share of the mark's width. */
  outline?: { values: number[]; breadths: number[] };
}

/** Horizontal, one under another, unless `upright`. */
export interface Boxes extends Styled, Linked {
  type: 'boxes';
  boxes: BoxMark[];
  upright?: boolean;
  /** Of the distance between two categories. */
  width?: number;
}

/** Estimates with their intervals, horizontal, one under another. */
export interface Intervals extends Styled {
  type: 'intervals';
  names: string[];
  estimates: number[];
  low: number[];
  high: number[];
}

export interface Heatmap extends Linked {
  type: 'heatmap';
  x: (number | string)[];
  y: (number | string)[];
  /** By y, then x. `conditions` run in the same order, flattened. */
  cells: (number | null)[][];
  /** `diverging` runs from -1 to 1, or as far each way as `limit`. */
  scale: 'sequential' | 'diverging';
  limit?: number;
  /** Cells without selected rows fade. It costs a count for each. */
  showsSelection?: boolean;
  /** The ends of a sequential scale that several panels share. */
  range?: [number, number];
  /** What the cells measure. */
  name: string;
  /** Written in the cells. */
  text?: string[][];
  /** Shown on hover, in place of the cell's names and value. */
  labels?: string[][];
  /** Shown on hover, in place of the cell's value alone. */
  details?: string[][];
}

/** A reference line across the panel, at a value of the named axis. */
export interface RuleMark {
  type: 'rule';
  axis: 'x' | 'y';
  at: number;
  label?: string;
}

export type Mark = PointsMark | Line | Series | Band | Bars | Boxes | Intervals | Heatmap | RuleMark;

export interface Panel {
  title?: string;
  x: Axis;
  y: Axis;
  z?: Axis;
  marks: Mark[];
  groupedBars?: boolean;
  /** A unit is as long on every axis, as on a map. */
  equalAxes?: boolean;
  /** The condition that all of this panel's rows meet. */
  condition?: string;
}

export interface Figure {
  type: 'figure';
  title: string;
  /** What the user's edits know it by among the figures of its tab, where its title changes with the options. */
  key?: string[];
  /** The column whose levels have the colours, unless that is the analysis's `colour` or a model's target. */
  colouredBy?: string;
  /** The number of the row that it explains. The page shows whichever row is picked in its place. */
  ofRow?: number;
  legend?: LegendPlace;
  /** How to read it, and whether it was thinned. */
  caption?: string;
  panels: Panel[];
  /** Panels to a row. Only the outer panels of a grid title their axes, unless `ownAxes` is set. */
  across?: number;
  ownAxes?: boolean;
  /** All panels span the same ranges, so that they can be compared, and zoom together. */
  sharedRanges?: boolean;
  /** In CSS pixels, where the default would not do. */
  height?: number;
}

/** The column that an axis shows, or sums up. */
export const columnOf = ({ about, column }: Axis) => about ?? column;

export const axesOf = ({ panels }: Figure) => panels.flatMap(({ x, y, z }) => (z ? [x, y, z] : [x, y]));

/** For a thinned panel whose axes are not both columns of the table. */
export const ONLY_DRAWN = 'A box selects only the points that are drawn.';

/** A figure of one panel. */
export const figure = (
  title: string,
  panel: Panel,
  more?: Pick<Figure, 'caption' | 'height' | 'key' | 'colouredBy'>,
): Figure => ({
  type: 'figure',
  title,
  panels: [panel],
  ...more,
});
