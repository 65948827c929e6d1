import { Problem } from '../core/problem';
import { counted, listed, quoted, quotedList } from '../core/words';
import { defineTask, runOne, type Running, type Work } from '../core/work';
import { indicesWhere, sequence, takeNumbers } from '../numeric/indices';
import { extent, moments } from '../numeric/summary';
import { sumOf } from '../numeric/vectors';
import { GAP, isEmpty, type Column } from '../table/column';
import { defaultInputs } from '../table/role';
import {
  columnNamed,
  columnsNamed,
  dataColumns,
  numberColumns,
  rowCountOf,
  skippedNumberNotes,
  type Table,
} from '../table/table';
import type { DistanceMetric, Points } from './distances';
import type { DistanceKind, SpaceOptions } from './options';
import { presenceOf, showsPresence } from './presence';
import { learnWhitening, whiten } from './whitening';

/** A coordinate is (value - centre) / scale, or for a category the index of its level. */
export interface SpaceAxis {
  name: string;
  centre: number;
  scale: number;
  levels?: readonly string[];
}

/** Where distances are measured. It is learned from some rows, and can place any others. */
export interface Space {
  axes: SpaceAxis[];
  metric: DistanceMetric;
  /** Turns Mahalanobis distances into Euclidean ones. */
  whitening?: number[][];
}

export interface PlacedRows {
  /** The table's rows that have a place, ascending. */
  rows: Int32Array;
  points: Points;
}

export interface OpenSpace extends PlacedRows {
  space: Space;
  notes: string[];
}

/** Squared differences must neither overflow nor vanish. */
const [NARROWEST, WIDEST] = [1e-140, 1e140];

const numbersBeside = (table: Table, truth?: string) => numberColumns(table).filter(({ name }) => name !== truth);

/** Why numbers are not among those chosen by default. An empty column would cost every row. */
export function skippedColumnNotes(table: Table, { columns, truth }: Partial<SpaceOptions>): string[] {
  if (columns) return [];
  const empty = numbersBeside(table, truth)
    .filter(isEmpty)
    .map(({ name }) => name);
  return [
    ...skippedNumberNotes(table),
    ...(empty.length ? [`Left out for having no values: ${quotedList(empty)}.`] : []),
  ];
}

/** The numbers, or in a table that has none, the other columns. */
export function defaultColumns(table: Table, truth?: string): Column[] {
  const numbers = numbersBeside(table, truth).filter((column) => !isEmpty(column));
  if (numbers.length) return numbers;
  return defaultInputs(dataColumns(table)).filter((column) => column.name !== truth && !isEmpty(column));
}

const USE_GOWER = { label: 'Use Gower’s distance', options: { distance: 'gower' } };

/** A method that offers no choice of distance has no `distance`. */
export function spaceColumnsOf(table: Table, { columns, distance, truth }: Partial<SpaceOptions>): Column[] {
  const chosen = columns ? columnsNamed(table, columns) : defaultColumns(table, truth);
  if (chosen.length === 0) throw new Problem('There is no column to measure. Choose at least one that has values.');
  const other =
    distance !== 'gower' &&
    chosen.find((column) => !(distance === 'jaccard' ? showsPresence(column) : column.type === 'number'));
  if (!other) return chosen;
  const fault = columns
    ? `${quoted(other.name)} does not hold numbers${distance === 'jaccard' ? ', or only yes and no' : ''}. Leave it out, or use`
    : 'There is no column of numbers to measure. To compare categories and dates, use';
  throw distance
    ? new Problem(`${fault} Gower’s distance.`).withRemedy(USE_GOWER)
    : new Problem(`${fault} Gower’s distance in k-medoids, hierarchical clustering or multidimensional scaling.`);
}

/** A level that is not among `levels` differs from all of them. */
function valuesOf(column: Column, levels?: readonly string[]): Float64Array {
  if (column.type !== 'category') return column.values;
  const known = new Map((levels ?? column.levels).map((level, index) => [level, index]));
  const places = column.levels.map((level, index) => known.get(level) ?? known.size + index);
  return Float64Array.from(column.codes, (code) => (code === GAP ? NaN : places[code]));
}

/** Each row's number of gaps, if any row has one. */
function gapCounts(values: readonly Float64Array[]): Int32Array | undefined {
  const gappy = values.filter((cells) => Number.isNaN(sumOf(cells)));
  if (gappy.length === 0) return undefined;
  const gaps = new Int32Array(values[0].length);
  for (const cells of gappy) for (let i = 0; i < cells.length; i++) if (Number.isNaN(cells[i])) gaps[i]++;
  return gaps;
}

/** Complete rows, or where gaps are allowed those with any value. */
function usableRows(values: readonly Float64Array[], allowsGaps: boolean): Int32Array {
  const gaps = gapCounts(values);
  if (!gaps) return sequence(values[0].length);
  return indicesWhere(gaps.length, (row) => gaps[row] < (allowsGaps ? values.length : 1));
}

/** Under Gower's distance a row with few values is near all rows that share those, so it draws them together. */
function sparseRowNotes(columns: readonly Column[], rowNumbers: Int32Array): string[] {
  const gaps = gapCounts(columns.map((column) => valuesOf(column))) ?? [];
  const sparse = indicesWhere(gaps.length, (row) => 2 * gaps[row] > columns.length && gaps[row] < columns.length);
  if (sparse.length === 0) return [];
  const numbers = listed(Array.from(sparse, (row) => String(rowNumbers[row])));
  return [
    `Most values are missing in ${sparse.length > 1 ? 'rows' : 'row'} ${numbers}. Such a row seems close to many ` +
      'unlike rows, and can decide the result. Remove it, or fill the gaps.',
  ];
}

function rescale(values: Float64Array, { centre, scale }: SpaceAxis): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] = (values[i] - centre) / scale;
  return values;
}

/** Divides each row by its length, in place. A row of zeros stays. */
function toUnitLength(coordinates: Float64Array[]) {
  const squares = new Float64Array(coordinates[0].length);
  for (const values of coordinates) for (let i = 0; i < values.length; i++) squares[i] += values[i] * values[i];
  const lengths = squares.map((sum) => Math.sqrt(sum) || 1);
  for (const values of coordinates) for (let i = 0; i < values.length; i++) values[i] /= lengths[i];
}

function metricOf(distance: DistanceKind, p: number, axes: SpaceAxis[]): DistanceMetric {
  if (distance === 'gower') return { kind: 'gower', isCategory: axes.map(({ levels }) => levels !== undefined) };
  if (distance === 'cosine' || distance === 'jaccard') return { kind: distance };
  const power = distance === 'minkowski' ? p : distance === 'manhattan' ? 1 : 2;
  return power === 2 ? { kind: 'euclidean' } : power === 1 ? { kind: 'manhattan' } : { kind: 'minkowski', p };
}

export function* learnSpace(columns: readonly Column[], options: SpaceOptions): Running<OpenSpace> {
  const { distance = 'euclidean', p = 2 } = options;
  const [isGower, isJaccard] = [distance === 'gower', distance === 'jaccard'];
  const standardizes = !isGower && !isJaccard && (options.standardize || distance === 'mahalanobis');
  const values = columns.map((column) => (isJaccard ? presenceOf(column) : valuesOf(column)));
  const rows = usableRows(values, isGower);
  const gappy = rows.length < values[0].length || isGower ? columns.filter((_, j) => values[j].includes(NaN)) : [];
  const gapsIn = listed(
    gappy.map(({ name }) => quoted(name)),
    6,
    isGower ? 'and' : 'or',
  );
  if (rows.length < 2)
    throw new Problem(
      `Distances need two rows, and ${counted(rows.length, 'is', 'are')} left` +
        (gappy.length ? ` without a gap in ${gapsIn}. Fill the gaps, or choose other columns.` : '. Check the steps.'),
    );

  const notes: string[] = [];
  const leftOut = values[0].length - rows.length;
  if (leftOut) notes.push(`Left out: ${counted(leftOut, 'row')} with a gap in ${gapsIn}.`);
  if (isGower && gappy.length)
    notes.push(
      `There are gaps in ${gapsIn}. Two rows are compared on the columns that both have, and are 1 apart if they share none.`,
    );

  let axes: SpaceAxis[] = [];
  let coordinates: Float64Array[] = [];
  const constants: string[] = [];
  for (const [j, column] of columns.entries()) {
    // A column that needs no change is shared, so that workers get it without a copy.
    const isKept = !leftOut && !standardizes && !isGower && distance !== 'cosine';
    const taken = isKept ? values[j] : takeNumbers(values[j], rows);
    const [least, greatest] = extent(taken);
    const range = greatest - least || 0;
    const axis: SpaceAxis = { name: column.name, centre: 0, scale: 1 };
    if (range > WIDEST || (range > 0 && range < NARROWEST))
      throw new Problem(`The values of ${quoted(axis.name)} are too large or too small to square. Change its units.`);
    if (range === 0) constants.push(axis.name);
    if (range === 0 && standardizes) continue;
    if (isGower && column.type === 'category') axis.levels = column.levels;
    else if (isGower) [axis.centre, axis.scale] = [least || 0, range || 1];
    else if (standardizes) ({ mean: axis.centre, sd: axis.scale } = moments(taken));
    axes.push(axis);
    coordinates.push(isKept ? taken : rescale(taken, axis));
    yield j / columns.length;
  }
  if (constants.length === columns.length)
    throw new Problem(
      isJaccard
        ? `Jaccard’s distance asks only whether a value is 0, and every row is alike in that in ${quotedList(constants)}. Choose columns of 0 and 1, or another distance.`
        : `Every row has the same value in ${quotedList(constants)}. Choose a column that varies.`,
    );
  if (standardizes && constants.length) notes.push(`Left out for being constant: ${quotedList(constants)}.`);

  let whitening: number[][] | undefined;
  if (distance === 'mahalanobis') {
    const { kept, weights } = yield* learnWhitening(coordinates);
    const redundant = axes.filter((_, j) => !kept.includes(j)).map(({ name }) => name);
    if (redundant.length) notes.push(`Left out for being determined by the other columns: ${quotedList(redundant)}.`);
    [axes, coordinates, whitening] = [kept.map((j) => axes[j]), kept.map((j) => coordinates[j]), weights];
  }
  if (distance === 'cosine') toUnitLength(coordinates);
  const metric = metricOf(distance, p, axes);
  return { space: { axes, metric, whitening }, rows, points: { count: rows.length, coordinates, metric }, notes };
}

const learnTask = defineTask('space', (unit: { columns: Column[]; options: SpaceOptions }) =>
  learnSpace(unit.columns, unit.options),
);

/** Learns the space of a table's chosen columns, and places its rows there. */
export async function openSpace(table: Table, options: SpaceOptions, work: Work): Promise<OpenSpace> {
  const columns = spaceColumnsOf(table, options);
  // Only whitening is worth a worker. Otherwise posting the points back would take as long as making them.
  const perCell = options.distance === 'mahalanobis' ? 15 + 2 * columns.length : 0;
  const open = await runOne(work, learnTask, { columns, options }, perCell * columns.length * rowCountOf(table));
  const sparse = options.distance === 'gower' ? sparseRowNotes(columns, table.rowNumbers) : [];
  return { ...open, notes: [...skippedColumnNotes(table, options), ...open.notes, ...sparse] };
}

/** Places the rows of any table that has the space's columns. */
export function placeRows({ axes, metric, whitening }: Space, table: Table): PlacedRows {
  const values = axes.map(({ name, levels }) =>
    metric.kind === 'jaccard'
      ? presenceOf(columnNamed(table, name, 'number', 'category'))
      : valuesOf(levels ? columnNamed(table, name, 'category') : columnNamed(table, name, 'number', 'date'), levels),
  );
  const rows = usableRows(values, metric.kind === 'gower');
  const coordinates = axes.map((axis, j) => rescale(takeNumbers(values[j], rows), axis));
  if (whitening) whiten(coordinates, whitening);
  if (metric.kind === 'cosine') toUnitLength(coordinates);
  return { rows, points: { count: rows.length, coordinates, metric } };
}
