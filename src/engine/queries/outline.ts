import { rounded } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Source } from '../../recipe/recipe';
import { countGaps, isoDate, lengthOf, type Column, type ColumnType } from '../../table/column';
import { levelCounts } from '../../table/levels';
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

/** A category's levels in their order with their counts: all of them, or the commonest of very many. */
export async function levels({ source, column: name }: { source: Source; column: string }, { workspace, work }: Desk) {
  const column = columnNamed(await workspace.prepare(source, work), name);
  if (column.type !== 'category') return { total: 0, levels: [] };
  const counts = levelCounts(column);
  const fewest = counts.toSorted().at(-MOST_LEVELS) ?? 0;
  const codes = [...counts.keys()].filter((code) => counts[code] > fewest);
  for (let code = 0; code < counts.length && codes.length < MOST_LEVELS; code++)
    if (counts[code] === fewest) codes.push(code);
  return {
    total: counts.length,
    levels: codes.sort((a, b) => a - b).map((code) => ({ name: column.levels[code], rows: counts[code] })),
  };
}

/** A column's distribution at the size of a thumbnail. */
export interface Sketch extends ColumnOutline {
  bars: number[];
  /** The range, or the number of levels. */
  extent: string;
  gapShare: number;
}

export function sketchOf(column: Column): Sketch {
  const common = { name: column.name, type: column.type, gapShare: countGaps(column) / lengthOf(column) || 0 };
  if (column.type === 'category') {
    const counts = levelCounts(column);
    const bars = counts.length <= SKETCH_BARS ? counts : counts.toSorted().slice(-SKETCH_BARS).reverse();
    return {
      ...common,
      bars: Array.from(bars),
      extent: `${rounded(counts.length)} level${counts.length === 1 ? '' : 's'}`,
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
