import { counted, rounded } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Source } from '../../recipe/recipe';
import { countGaps, isoDate, lengthOf, type CategoryColumn, type Column, type ColumnType } from '../../table/column';
import { asCategory, commonestCodes, levelCounts } from '../../table/levels';
import { columnNamed, rowCountOf } from '../../table/table';
import type { Desk } from './query';

const SKETCH_BARS = 18;
const MOST_LEVELS = 500;

export interface ColumnOutline {
  name: string;
  type: ColumnType;
}

export interface Outline {
  rowCount: number;
  label?: string;
  columns: ColumnOutline[];
}

/** The prepared table's shape, without its cells. */
export async function outline({ source }: { source: Source }, { workspace, work }: Desk): Promise<Outline> {
  const table = await workspace.prepare(source, work);
  return {
    rowCount: rowCountOf(table),
    label: table.label,
    columns: table.columns.map(({ name, type }) => ({ name, type })),
  };
}

/** The levels in their order with their counts: all that hold `search`, or the commonest of very many. */
function tally(column: CategoryColumn, search = '') {
  const wanted = search.toLowerCase();
  const counts = levelCounts(column).map((count, code) =>
    column.levels[code].toLowerCase().includes(wanted) ? count : 0,
  );
  return {
    total: counts.reduce((total, count) => total + Math.sign(count), 0),
    levels: Array.from(commonestCodes(counts, MOST_LEVELS), (code) => ({
      name: column.levels[code],
      rows: counts[code],
    })),
  };
}

interface OfColumn {
  source: Source;
  column: string;
}

/** A category's levels. Other columns have none. */
export async function levels({ source, column: name }: OfColumn, { workspace, work }: Desk) {
  const column = columnNamed(await workspace.prepare(source, work), name);
  return column.type === 'category' ? tally(column) : { total: 0, levels: [] };
}

/** The distinct values of a column of any type, as levels. */
export async function distinctValues(
  { source, column, search }: OfColumn & { search?: string },
  { workspace, work }: Desk,
) {
  const key = ['values', source.steps, source.analyses, column];
  const category = await workspace.cached(source.data, key, work, async (own) =>
    asCategory(columnNamed(await workspace.prepare(source, own), column)),
  );
  return tally(category, search);
}

/** A column's distribution at the size of a thumbnail. */
export interface Sketch extends ColumnOutline {
  bars: number[];
  /** The range, or the number of levels. */
  extent: string;
  /** The name of each of a category's bars. */
  levels?: string[];
  gaps: number;
  gapShare: number;
}

export function sketchOf(column: Column): Sketch {
  const gaps = countGaps(column);
  const common = { name: column.name, type: column.type, gaps, gapShare: gaps / lengthOf(column) || 0 };
  if (column.type === 'category') {
    const counts = levelCounts(column);
    const codes = Array.from(commonestCodes(counts, SKETCH_BARS));
    if (counts.length > SKETCH_BARS) codes.sort((a, b) => counts[b] - counts[a]);
    return {
      ...common,
      bars: codes.map((code) => counts[code]),
      levels: codes.map((code) => column.levels[code]),
      extent: counted(counts.length, 'level'),
    };
  }
  const { values } = column;
  const [least, greatest] = extent(values);
  if (Number.isNaN(least)) return { ...common, bars: [], extent: 'empty' };
  const isFewWholes = greatest - least < SKETCH_BARS && values.every((value) => !(value % 1));
  const bars = new Int32Array(isFewWholes ? greatest - least + 1 : SKETCH_BARS);
  const scale = isFewWholes ? 1 : SKETCH_BARS / (greatest - least || 1);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) bars[Math.min(bars.length - 1, Math.floor((values[row] - least) * scale))]++;
  }
  const isYear = least >= 1000 && greatest < 3000;
  const spell = (value: number) =>
    column.type === 'date' ? isoDate(value).slice(0, 7) : isYear ? String(Math.round(value)) : rounded(value, 3);
  return { ...common, bars: Array.from(bars), extent: `${spell(least)} – ${spell(greatest)}` };
}

const sketchesByColumn = new WeakMap<Column, Sketch>();

export async function sketches({ source, columns }: { source: Source; columns: string[] }, { workspace, work }: Desk) {
  const table = await workspace.prepare(source, work);
  const found: Sketch[] = [];
  for (const column of table.columns.filter(({ name }) => columns.includes(name))) {
    await work.pause();
    if (!sketchesByColumn.has(column)) sketchesByColumn.set(column, sketchOf(column));
    found.push(sketchesByColumn.get(column)!);
  }
  return found;
}
