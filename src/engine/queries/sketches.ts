import { counted, rounded } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Source } from '../../recipe/recipe';
import { countGaps, isoDate, lengthOf, type Column } from '../../table/column';
import { durationText } from '../../table/duration-text';
import { commonestCodes, levelCounts } from '../../table/levels';
import type { ColumnOutline } from './outline';
import type { QueryContext } from './query';

const SKETCH_BARS = 18;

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

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** Short enough for two to share a column's header with its gaps. */
const brief = (value: number) =>
  Math.abs(value) >= 1e4 && Math.abs(value) < 1e15
    ? compact.format(value).replace('K', 'k').replace('-', '−')
    : rounded(value, 3);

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
  function spell(value: number) {
    if (column.type === 'date') return isoDate(value).slice(0, 7);
    if (column.type === 'number' && column.isDuration) return durationText(value, greatest - least < 60 ? 1 : 0);
    return isYear ? String(Math.round(value)) : brief(value);
  }
  const span = least === greatest ? `always ${spell(least)}` : `${spell(least)} – ${spell(greatest)}`;
  return { ...common, bars: Array.from(bars), extent: span };
}

const sketchesByColumn = new WeakMap<Column, Sketch>();

export async function sketches(
  { source, columns }: { source: Source; columns: string[] },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  const found: Sketch[] = [];
  for (const column of table.columns.filter(({ name }) => columns.includes(name))) {
    await work.pause();
    if (!sketchesByColumn.has(column)) sketchesByColumn.set(column, sketchOf(column));
    found.push(sketchesByColumn.get(column)!);
  }
  return found;
}
