import { Problem } from '../../core/problem';
import { counted, quoted, whole } from '../../core/words';
import { takeCodes } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import { extent } from '../../numeric/summary';
import { numberColumn, takeColumn, type CategoryColumn, type Column, type NumberColumn } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { asCategory, dropUnusedLevels } from '../../table/levels';
import { columnNamed, tableOf, type Table } from '../../table/table';
import { completeRows } from '../complete-rows';
import { chooseClasses, rankNumbers } from './choose';
import {
  CANVAS,
  CLASSIFIERS,
  MOST_WATCHED_GROUPS,
  PAINTS,
  type Algorithm,
  type Dab,
  type WatchOptions,
} from './options';

export type AxisRange = [number, number];
export type Position = [number, number];

export interface PointClasses extends CategoryColumn {
  /** Each level's place in the palette, which it keeps when other levels are missing. */
  colours: number[];
}

/** The points that an algorithm is watched on. */
export interface WatchedPoints {
  x: NumberColumn;
  y: NumberColumn;
  classes?: PointClasses;
  /** How far the picture reaches, across and up. */
  ranges: [AxisRange, AxisRange];
  rowNumbers: Int32Array;
  isPainted: boolean;
  isSampled?: boolean;
  notes: string[];
}

/** More would crowd the picture, or leave no over-fitting to see. */
const MOST_ROWS: Partial<Record<Algorithm, number>> = { hierarchical: 60, polynomial: 60, dbscan: 300, mds: 150 };
const USUAL_MOST_ROWS = 400;

export const rowsToWatch = (count: number, { algorithm, seed }: WatchOptions) =>
  sampleIndices(count, MOST_ROWS[algorithm] ?? USUAL_MOST_ROWS, seed);

export const sampleNotes = (taken: number, count: number, noun = 'row') =>
  taken < count ? [`This is a random sample of ${whole(taken)} of the ${counted(count, noun)}.`] : [];

export function pointClassesOf(all: CategoryColumn): PointClasses {
  const used = dropUnusedLevels(all);
  return { ...used, colours: used.levels.map((level) => all.levels.indexOf(level)) };
}

/** The values' extent with a margin. */
export function rangeOf(values: ArrayLike<number>, margin = 0.06): AxisRange {
  const [low, high] = extent(values);
  const room = margin * (high - low) || 1;
  if (high + room - (low - room) === Infinity)
    throw new Problem('The values lie too far apart to draw. Divide the columns by a power of ten first.');
  return [low - room, high + room];
}

/** Widens the narrower range, so that `scales` are equally long on a square picture. */
export function squared(ranges: [AxisRange, AxisRange], scales = [1, 1]) {
  const reach = Math.max(...ranges.map(([low, high], j) => (high - low) / scales[j])) / 2;
  const around = ([low, high]: AxisRange, j: number) =>
    [-1, 1].map((way) => (low + high) / 2 + way * reach * scales[j]);
  return ranges.map(around) as [AxisRange, AxisRange];
}

export const CANVAS_RANGES: [AxisRange, AxisRange] = [
  [-0.2, CANVAS + 0.2],
  [-0.2, CANVAS + 0.2],
];

export function paintedStage(dabs: readonly Dab[]): WatchedPoints {
  const [x, y] = ['x', 'y'].map((name, j) =>
    numberColumn(
      name,
      Float64Array.from(dabs, (dab) => dab[j]),
    ),
  );
  const codes = Int32Array.from(dabs, (dab) => dab[2]);
  const classes = pointClassesOf({ type: 'category', name: 'class', codes, levels: PAINTS });
  const { rowNumbers } = tableOf([], dabs.length);
  return { x, y, classes, ranges: CANVAS_RANGES, rowNumbers, isPainted: true, notes: [] };
}

const MADE_UP = { label: 'Use made-up points', options: { points: 'moons' } };

export function classColumn(table: Table, name: string): Column {
  const column = columnNamed(table, name, 'category', 'number');
  if (distinctUpTo(column, MOST_WATCHED_GROUPS) <= MOST_WATCHED_GROUPS) return column;
  throw new Problem(
    `${quoted(name)} has over ${MOST_WATCHED_GROUPS} different values, too many to tell apart by colour. ` +
      'Choose another column of classes, or merge its rare levels.',
  );
}

function chooseColumns(table: Table, { algorithm, ...given }: WatchOptions) {
  const needsClasses = CLASSIFIERS.includes(algorithm);
  const classes = needsClasses ? (given.classes ?? chooseClasses(table)) : undefined;
  if (needsClasses && classes === undefined)
    throw new Problem(
      `This algorithm learns classes, and no column has from 2 to ${MOST_WATCHED_GROUPS} different values. Bin a column first, or use made-up points.`,
    ).withRemedy(MADE_UP);
  const known = classes === undefined ? undefined : classColumn(table, classes);
  const isChosen = given.x !== undefined && given.y !== undefined;
  const spare = isChosen
    ? []
    : rankNumbers(table, classes ?? chooseClasses(table)).filter((name) => name !== given.x && name !== given.y);
  const [x, y] = [given.x ?? spare.shift(), given.y ?? spare.shift()];
  if (x === undefined || y === undefined)
    throw new Problem(
      'The picture needs two columns of numbers that vary. Check the columns’ types, or use made-up points.',
    ).withRemedy(MADE_UP);
  if (x === y) throw new Problem(`${quoted(x)} runs both across and up. Choose two different columns.`);
  return { axes: [x, y].map((name) => columnNamed(table, name, 'number')), known };
}

export function tableStage(table: Table, options: WatchOptions): WatchedPoints {
  const { axes, known } = chooseColumns(table, options);
  const complete = completeRows(known ? [...axes, known] : axes);
  const rows = takeCodes(complete.rows, rowsToWatch(complete.rows.length, options));
  const [x, y] = axes.map((column) => takeColumn(column, rows));
  for (const column of [x, y]) {
    if (distinctUpTo(column, 1) === 1)
      throw new Problem(
        `${quoted(column.name)} is the same in every row that is watched. Choose a column that varies.`,
      );
  }
  return {
    x,
    y,
    classes: known && pointClassesOf(asCategory(takeColumn(known, rows))),
    ranges: [rangeOf(x.values), rangeOf(y.values)],
    rowNumbers: takeCodes(table.rowNumbers, rows),
    isPainted: false,
    isSampled: rows.length < complete.rows.length,
    notes: [...complete.notes, ...sampleNotes(rows.length, complete.rows.length)],
  };
}

/** For points that are too few or too alike. `what` is what the algorithm needs. */
export const lacking = ({ isPainted }: Pick<WatchedPoints, 'isPainted'>, what: string) =>
  new Problem(
    isPainted ? `Paint ${what} to begin.` : `This needs ${what}. Choose other columns or options, or check the steps.`,
  );

/** The steps to keep of a long run: the first ones, then ever fewer, and the last. */
export function thinnedSteps(count: number): number[] {
  const kept: number[] = [];
  for (let step = 0; step < count - 1; step += 1 + Math.floor(step / 20)) kept.push(step);
  return [...kept, count - 1];
}
