import type { Dab, WatchOptions } from '../../analyses/watch/options';
import type { Position, AxisRange } from '../../analyses/watch/stage';
import type { Ellipse } from '../cluster/ellipse';
import type { Colour } from '../figure';

// An algorithm's steps as plain data. Places are in the columns' own units.

/** The colour of a point that belongs nowhere. */
export const GREY = -1;

export type Segment = [Position, Position];

export interface Dots {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** Places in the palette. */
  colours: ArrayLike<number>;
  /** Areas, where 1 is the usual. */
  sizes?: ArrayLike<number>;
  /** From 0 to 1: how solid each is. */
  strengths?: ArrayLike<number>;
  hollow?: ArrayLike<number | boolean>;
}

export interface Patch {
  x: AxisRange;
  y: AxisRange;
  colour: number;
  /** From 0 to 1. */
  strength: number;
}

export interface Scene {
  /** What just happened. */
  text: string;
  dots: Dots;
  /** The points that the text is about. */
  ringed?: ArrayLike<number>;
  /** In the palette's order. They can be dragged. */
  centres?: Position[];
  /** Each centre's part of the plane is tinted. */
  hasCells?: boolean;
  /** Means and covariances, in the palette's order. */
  ellipses?: Ellipse[];
  patches?: Patch[];
  hulls?: { corners: Position[]; colour: number }[];
  /** Around some points, with a radius in the units across. */
  discs?: { points: number[]; radius: number; isOutlined?: boolean };
  /** For each class, its probability on a square grid over the picture, by rows from the bottom. */
  surface?: { colour: number; shares: Float32Array }[];
  /** The edges of a margin, drawn dashed. */
  margins?: Position[][];
  lines?: Segment[];
  /** Lines that this step drew. */
  fresh?: Segment[];
  curve?: { x: ArrayLike<number>; y: ArrayLike<number> };
  /** A second picture, on the same axes. */
  inset?: { title: string; scene: Scene };
}

/** A measure along the steps. */
export interface Chart {
  title: string;
  explain: string;
  across: string;
  format: 'number' | 'percent';
  /** One for each scene, as are the values. */
  at: number[];
  series: { name?: string; colour: Colour; values: (number | null)[] }[];
  /** Values above this run off the chart. */
  most?: number;
}

/** A merge of a dendrogram. Places are counted in leaves. */
export interface Bracket {
  left: Position;
  right: Position;
  height: number;
  /** A point under each arm. */
  points: [number, number];
}

export interface SceneFork {
  /** The scene in which it appears. */
  from: number;
  colour: number;
  count: number;
  split?: { from: number; column: string; test: string; children: SceneFork[] };
}

/** The first merge is made in scene 1, and the cut in the last. */
export interface Merges {
  order: number[];
  brackets: Bracket[];
  cut?: number;
}

export interface Show {
  /** What the algorithm does, and where it ends. */
  summary: string[];
  scenes: Scene[];
  charts?: Chart[];
  merges?: Merges;
  root?: SceneFork;
  /** Its dots are no rows, and their places mean nothing. `key` spells out their names. */
  diagram?: { key: string[]; legend: { name: string; colour: number }[] };
  /** How to read the picture. */
  caption: string;
}

export interface Plane {
  titles: [string, string];
  ranges: [AxisRange, AxisRange];
}

export interface WatchBlock extends Omit<Show, 'summary'>, Plane, Pick<WatchOptions, 'algorithm' | 'points'> {
  type: 'watch';
  /** Written beside the points. */
  names?: string[];
  legend: { name: string; colour: number }[];
  /** The column that the legend is of. */
  legendTitle?: string;
  /** The points, unless they are the table's. */
  dabs?: Dab[];
  /** Each point's row in the file, where the points are rows. */
  rows?: Int32Array;
}
