import { percent, rounded, whole } from '../../core/words';
import { pathText } from '../../analyses/explore/pivot-table/figures';
import { isoDate, type Cell } from '../../table/column';
import { durationText } from '../../table/duration-text';
import { DASH, isRoundedAway } from '../format';
import type { PivotBlock, PivotCell, PivotColumn, PivotLine, PivotMeasure } from './block';

const TOTAL = 'Total';

export interface GridCell {
  text: string;
  /** What follows the text more faintly: "(34.3%)". */
  aside?: string;
  /** `key` names the columns that group the rows, and `label` one of their levels or a value. */
  role: 'key' | 'label' | 'figure';
  columnSpan?: number;
  rowSpan?: number;
  /** How many groups a row's label lies within. */
  indent?: number;
  /** It is, or heads, a total or a subtotal. */
  isTotal?: boolean;
  shade?: number;
  /** The condition that its rows meet. */
  selects?: string;
  fold?: PivotLine['fold'];
  sort?: PivotColumn['sort'];
}

/** Flat rows, as HTML has them: a cell that another spans is left out. `foot` holds the row of totals, if there is one. */
export interface Grid {
  head: GridCell[][];
  body: GridCell[][];
  foot: GridCell[][];
}

export const gridText = ({ text, aside }: GridCell) => (aside ? `${text} ${aside}` : text);

export function valueText({ unit, decimals }: PivotMeasure, value: number): string {
  if (unit === 'date') return isoDate(value);
  if (unit === 'duration') return durationText(value, decimals);
  if (unit === 'count') return whole(value);
  return decimals !== undefined && isRoundedAway(value, decimals) ? rounded(value, 2) : rounded(value, 4, decimals);
}

function textsOf(measure: PivotMeasure, cell: PivotCell | null): Pick<GridCell, 'text' | 'aside'> {
  if (!cell) return { text: '' };
  if (cell.value === null) return { text: DASH };
  const share = typeof cell.share === 'number' ? percent(cell.share) : DASH;
  if (measure.shows === 'share') return { text: share };
  return { text: valueText(measure, cell.value), ...(measure.shows === 'both' && { aside: `(${share})` }) };
}

/** A folded group stands in for its members, and is no total. */
const isTotalOf = ({ path, fold }: PivotLine, keys: readonly string[]) => path.length < keys.length && !fold?.isFolded;

const namesMeasures = ({ across, measures }: PivotBlock) => measures.length > 1 || across.length === 0;

/** The headings of one key across. A total's heading reaches down through those of the keys within it. */
function levelHeadings(block: PivotBlock, depth: number): GridCell[] {
  const { columns, across } = block;
  const cells: GridCell[] = [];
  const groupOf = ({ path }: PivotColumn) => JSON.stringify(path.slice(0, depth + 1));
  for (const [at, column] of columns.entries()) {
    const { path, fold, folds, sort } = column;
    const last = fold?.isFolded ? path.length - 1 : Math.min(path.length, across.length - 1);
    if (depth > last) continue;
    if (at > 0 && groupOf(columns[at - 1]) === groupOf(column)) cells.at(-1)!.columnSpan!++;
    else
      cells.push({
        text: path[depth] ?? TOTAL,
        role: 'label',
        columnSpan: 1,
        rowSpan: depth === last ? across.length - depth : 1,
        isTotal: depth === path.length,
        fold: folds[depth],
        sort: depth === last && !namesMeasures(block) ? sort : undefined,
      });
  }
  return cells;
}

function headOf(block: PivotBlock): GridCell[][] {
  const { down, across, columns, measures } = block;
  const ofMeasures = columns.map((column): GridCell => ({
    text: measures[column.measure].title,
    role: 'label',
    isTotal: isTotalOf(column, across),
    sort: column.sort,
  }));
  const rows: GridCell[][] = [
    ...(across.length ? [[{ text: pathText(across), role: 'key' as const, columnSpan: columns.length }]] : []),
    ...across.map((_, depth) => levelHeadings(block, depth)),
    ...(namesMeasures(block) ? [ofMeasures] : []),
  ];
  return rows.with(0, [{ text: pathText(down), role: 'key', rowSpan: rows.length }, ...rows[0]]);
}

/** The one layout that the page, the clipboard and reports draw. Each row down has one label, indented within its group. */
export function pivotGrid(block: PivotBlock): Grid {
  const { down, across, columns, measures, rows } = block;
  function rowOf(row: PivotBlock['rows'][number]): GridCell[] {
    const { path, fold, condition } = row;
    const isTotal = isTotalOf(row, down);
    const figures = row.cells.map((cell, at): GridCell => {
      const column = columns[at];
      return {
        ...textsOf(measures[column.measure], cell),
        role: 'figure',
        isTotal: isTotal || isTotalOf(column, across),
        shade: cell?.shade,
        selects: (cell && [condition, column.condition].filter(Boolean).join(' && ')) || undefined,
      };
    });
    const text = path.at(-1) ?? (down.length ? TOTAL : 'All rows');
    return [{ text, role: 'label', indent: Math.max(0, path.length - 1), isTotal, fold }, ...figures];
  }
  const isFoot = ({ path }: PivotLine) => path.length === 0 && down.length > 0;
  return {
    head: headOf(block),
    body: rows.filter((row) => !isFoot(row)).map(rowOf),
    foot: rows.filter(isFoot).map(rowOf),
  };
}

/** The rows but for that of the totals. */
export const groupRowCount = ({ rows }: PivotBlock) => rows.filter(({ path }) => path.length > 0).length;

/** The block with its first rows, and that of the totals. */
export const withFirstRows = (block: PivotBlock, count: number): PivotBlock => ({
  ...block,
  rows: block.rows.filter(({ path }, at) => at < count || path.length === 0),
});

/** The block with a run of its columns, for a view that cannot scroll. */
export const withColumns = (block: PivotBlock, start: number, end: number): PivotBlock => ({
  ...block,
  columns: block.columns.slice(start, end),
  rows: block.rows.map((row) => ({ ...row, cells: row.cells.slice(start, end) })),
});

/** For a file: one row of headings, a column for each key down, and every value in full, with its share beside it. */
export function pivotValues(block: PivotBlock): Cell[][] {
  const { down, across, columns, measures, rows } = block;
  const labelsOf = ({ path }: PivotLine, keys: readonly string[]) =>
    path.length < keys.length ? [...path, TOTAL] : path;
  const fields = columns.flatMap((column, at) => {
    const { title, shows, unit } = measures[column.measure];
    const names = [...labelsOf(column, across), ...(namesMeasures(block) ? [title] : [])];
    const value = (cell: PivotCell) =>
      cell.value !== null && (unit === 'date' || unit === 'duration')
        ? valueText({ title, shows, unit }, cell.value)
        : cell.value;
    const share = (cell: PivotCell) => cell.share ?? null;
    return [
      ...(shows === 'share' ? [] : [{ at, name: pathText(names), read: value }]),
      ...(shows === 'value' ? [] : [{ at, name: `${pathText(names)} (share)`, read: share }]),
    ];
  });
  return [
    [...down, ...fields.map(({ name }) => name)],
    ...rows
      .filter((row) => row.cells.some(Boolean) || !isTotalOf(row, down))
      .map((row) => [
        ...down.map((_, depth) => labelsOf(row, down)[depth] ?? null),
        ...fields.map(({ at, read }) => row.cells[at] && read(row.cells[at])),
      ]),
  ];
}
