import type { Part } from '../analyses/context';
import type { ItemPick } from '../baskets/pick';
import type { NodeMembers } from '../learners/single-trees/members';
import type { NestedNode } from '../learners/single-trees/nest';
import type { TableStyle } from '../recipe/table-style';
import type { Action } from './action';
import type { DendrogramBlock } from './dendrogram';
import type { Colour, Figure } from './figure';
import type { OwnColours } from './palette';
import type { PivotBlock } from './pivot/block';
import type { WatchBlock } from './watch/scene';

export type { Action };

// A result as sentences, pictures and tables: plain data that any view can draw. All its text is plain text.

/**
 * `number` is rounded to suit its column, `statistic` is a test's, `correlation` cannot exceed 1, `exact` is not
 * rounded, and `share` is a percentage with a small bar.
 */
export type Format =
  | 'text'
  | 'number'
  | 'statistic'
  | 'df'
  | 'correlation'
  | 'ratio'
  | 'score'
  | 'exact'
  | 'count'
  | 'percent'
  | 'share'
  | 'pValue'
  | 'seconds';

/** A value that is undefined, and why. */
export interface Undefined {
  reason: string;
}

export type Datum = string | number | null | Undefined;

export interface TableColumn {
  title: string;
  format: Format;
  /** For a table's column of numbers on a known scale, such as t. */
  decimals?: number;
  /** Shown on hover and focus. Every statistic has one. */
  explain?: string;
  /** In a narrow view it waits behind a button, so that the other columns fit. */
  isDetail?: boolean;
  /** Its title holds a statistic's symbol, such as t, which APA style sets in italics. */
  hasSymbol?: boolean;
  /** Its cells hold such symbols. */
  namesStatistics?: boolean;
}

/** Several numbers in one cell. Each takes the place of a `#` in the pattern: "# (#)". */
export interface Compound {
  pattern: string;
  values: (number | null)[];
}

export interface TableRow {
  cells: Datum[];
  /** What the cells that hold several numbers were spelt from, so that a style can spell them anew. */
  compounds?: (Compound | undefined)[];
  /** `marked` stresses only the first and the last cell. `nested` is indented under the row before. */
  tone?: 'strong' | 'marked' | 'faint' | 'nested';
  /** The place of a cell that stands out. */
  stressed?: number;
  /** For a table with one statistic to a row: these stand in for those of its columns. */
  format?: Format;
  explain?: string;
  /** For each cell, the rows that a click on it selects: a condition, row numbers, or some items' baskets. */
  selects?: (string | number[] | Int32Array | ItemPick | undefined)[];
  /** The colour that pictures give this row's group, shown before its name. */
  colour?: Colour;
  /** What a click on the first cell does. */
  action?: Action;
}

export interface TableBlock {
  type: 'table';
  title: string;
  caption?: string;
  /** The first names the rows. */
  columns: TableColumn[];
  rows: TableRow[];
  /** A click on a column's title sorts by it. */
  sortable?: boolean;
  /** The project's, which `styled` adds. */
  style?: TableStyle;
}

/** A few headline numbers, side by side. */
export interface StatsBlock {
  type: 'stats';
  title?: string;
  stats: (TableColumn & { value: Datum })[];
  /** What could better them. */
  actions?: Action[];
  style?: TableStyle;
}

export interface Finding {
  /** Its kind in a word or two: "Gaps". */
  tag: string;
  /** `warning` spoils results if it stays; `advice` may be fine. */
  level: 'warning' | 'advice';
  text: string;
  actions: Action[];
}

export interface FindingsBlock {
  type: 'findings';
  title: string;
  findings: Finding[];
}

/** Buttons for what to do next with the result. */
export interface ActionsBlock {
  type: 'actions';
  actions: Action[];
}

/** Text to copy as it stands, such as an equation. */
export interface CodeBlock {
  type: 'code';
  title: string;
  text: string;
  caption?: string;
}

/** Sentences about the blocks that follow, such as which fit they are of. */
export interface TextBlock {
  type: 'text';
  text: string;
  notes?: string[];
}

/** A decision tree. `model/tree/branches.ts` reads it. */
export interface TreeBlock {
  type: 'tree';
  title: string;
  root: NestedNode;
  /** Absent for a number. */
  classes?: readonly string[];
  /** A value equal to a threshold goes left. */
  closed: boolean;
  /** With these, a node selects its rows. */
  members?: NodeMembers;
}

/** Blocks side by side where there is room. */
interface RowBlock {
  type: 'row';
  blocks: Block[];
}

export interface Tab {
  title: string;
  blocks: Block[];
  /** A postponed part of the result, which opening the tab asks for. */
  awaits?: Part;
  /** It shows what another tab does, so a report, which lays out all of them, leaves it out. */
  isRepeat?: boolean;
}

/** Only the open tab is drawn. */
export interface TabsBlock {
  type: 'tabs';
  label: string;
  tabs: Tab[];
}

/** A level, cluster or model, and its place in the palette. */
export interface Level {
  name: string;
  colour: number;
}

/** What the user's edits know a block by. */
export interface Identity {
  key: readonly string[];
  levels: Level[];
  /** The column that the levels are of. */
  colouredBy?: string;
  /** What the analysis predicts. */
  target?: string;
}

/** Presenters give neither: `identity.ts` adds the first, and `customise.ts` the second. */
export interface Customisable {
  identity?: Identity;
  ownColours?: OwnColours;
}

export type Block = Customisable &
  (
    | Figure
    | DendrogramBlock
    | TableBlock
    | PivotBlock
    | StatsBlock
    | FindingsBlock
    | ActionsBlock
    | CodeBlock
    | TextBlock
    | TreeBlock
    | WatchBlock
    | RowBlock
    | TabsBlock
  );

/** It reads top down. The result's own notes are shown between the summary and the blocks. */
export interface Presentation {
  /** A sentence or two on what the result says, computed from its numbers. */
  summary: string[];
  blocks: Block[];
}

export type Presenter<Options, Result> = (result: Result, options: Options & { id: string }) => Presentation;
